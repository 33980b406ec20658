Railbird: 飞燕火车票
Ashford Vale: 安溪谷
Brightwater: 明水湾
Calderton: 长岭东
Dunmere: 东湖
Eastmoor: 云泽
Foxhaven: 枫港
Glenrock: 青岩南
Harlow Bay: 海宁湾
Kingsmead: 金原
Larkfield: 临川北
Express: 高铁
Intercity: 城际
Regional: 普快
Before 12:00: 12:00 前
12:00 to 17:00: 12:00 至 17:00
After 17:00: 17:00 后
Earliest: 出发最早
Cheapest: 价格最低
Fastest: 耗时最短
Standard: 二等座
First class: 一等座
Adult: 成人
Child: 儿童
Student: 学生
Senior: 长者
Bike space: 自行车位
Extra luggage: 额外行李
Meal at your seat: 送餐到座
Travel insurance: 出行保险
Window: 靠窗
Aisle: 靠过道
Lounge seats: 宽敞座席
Quiet coach: 静音车厢
Next to the cafe: 紧邻餐车
Family coach: 亲子车厢
Card ending {digits}: 银行卡（尾号 {digits}）
Travel credit: 出行金
Saved card: 已绑定的银行卡
'{amount} available': 可用 {amount}
Choose one to five passengers: 请选择 1 至 5 位乘车人
This train has left: 该车次已发车
'{name} already has a ticket for this train': '{name}已购买该车次的车票'
This coach is full. Choose seats in another: 该车厢已满，请选择其他车厢
The balance is too low: 余额不足
Booking confirmed: 出票成功
Train {train} from {origin} to {destination} on {date} at {time}, coach {coach}, seat {seat}. Booking {code}: '{date} {time} {train} 次，{origin}至{destination}，{coach} 车 {seat}。取票号 {code}'
Seat changed: 座位已更换
Extras added: 已添加增值服务
Ticket changed: 改签成功
'{amount} is on its way to you': '{amount} 将原路退回'
Ticket refunded: 退票成功
Book: 购票
Departures: 车站大屏
Trips: 行程
Account: 我的
Saved routes: 常用路线
Days out by train: 坐火车去玩
From: 出发站
To: 到达站
Swap stations: 交换车站
Find trains: 查询车票
Date: 日期
Station name or code: 站名或代码
No such station: 没有找到该车站
Tickets go on sale 30 days ahead.: 车票预售期为 30 天。
Travel date: 乘车日期
Save route: 收藏路线
Change at {name}: 在{name}中转
No direct trains: 没有直达车次
Filters: 筛选
No trains match: 没有符合条件的车次
Train type: 车次类型
Departure time: 出发时间
Has first class: 只看有一等座
Show {n} train: 查看 {n} 个车次
Show {n} trains: 查看 {n} 个车次
Reset: 重置
No more trains today: 今日列车已全部发出
Departures from: 出发车站
'{n} min late': 晚点 {n} 分
On time: 正点
Plat. {n}: '{n} 站台'
? Refunds are free 8 or more days before travel, cost 10% from 2 to 7 days before, and 20% after that. A change costs a fee and any rise in the fare.
: 乘车前 8 天及以上退票免费，2 至 7 天收取 10%，不足 2 天收取 20%。改签需支付手续费并补足差价。
Reserved seat, one bag: 对号入座，含一件行李
Wide seat, drinks, lounge: 宽座椅、饮品、贵宾室
Choose a class: 选择席别
Stops: 经停站
Arrives {time}: '{time} 到'
Leaves {time}: '{time} 开'
'{price} a ticket': 每张 {price}
Coach {coach}, seat {seat}: '{coach} 车 {seat}'
Any seat: 随机分配
Passengers: 乘车人
Add passenger: 添加乘车人
Seats: 选座
Choose seats: 选择座位
Extras: 增值服务
Your order: 填写订单
'{n} ticket': 共 {n} 张
'{n} tickets': 共 {n} 张
Continue: 提交订单
Coach {n}: '{n} 车'
Confirm seats: 确认选座
Free: 可选
Taken: 已售
Yours: 已选
Payment: 支付
Pay {amount}: 支付 {amount}
Booking {code}: 取票号 {code}
You are booked: 购票成功
View ticket: 查看车票
Book the return: 预订返程
Upcoming: 未出行
Past: 已出行
Refunded: 已退票
My trips: 我的行程
No tickets here: 暂无车票
Platform: 站台
Coach: 车厢
Seat: 座位
Booking code: 取票号
Copy booking code: 复制取票号
Change train or date: 改签
Change seat: 更换座位
Add extras: 添加增值服务
Refund ticket: 退票
Book this route again: 再次预订该路线
Ticket: 车票详情
Passenger type: 旅客类型
Price: 票价
Change fees: 已付改签费
Paid with: 支付方式
This ticket has every extra.: 该车票已包含全部增值服务。
Current ticket: 原车票
New train: 新车次
Change fee: 改签费
Fare difference: 补差价
To pay: 应付
Change this ticket?: 确认改签？
Pay and change: 支付并改签
Refund fee: 退票费
You get back: 应退金额
Returned to: 退回至
The seat is released, and this cannot be undone.: 退票后座位将被释放，且无法恢复。
Fees and rules: 退改规则
Refund this ticket?: 确认退票？
Refund: 确认退票
8 or more days before: 乘车前 8 天及以上
No fee: 免费
2 to 7 days before: 乘车前 2 至 7 天
Less than 2 days before: 乘车前不足 2 天
Changes: 改签与换座
A dearer train also costs the difference. A cheaper one gives nothing back.: 新车次票价更高需补差价，更低则不退差价。
Discounts: 优惠
Delay alerts: 晚点提醒
Platform changes: 站台变更提醒
Offers and news: 优惠与资讯
'{n} saved': 已保存 {n} 个
Email for tickets: 接收车票的邮箱
Preferences: 偏好设置
Home station, seat and alerts: 常用车站、座位和提醒
Railbird member: 飞燕会员
You: 本人
Fill in from Contacts: 从通讯录导入
Full name: 姓名
ID number: 证件号码
Phone (optional): 手机号（选填）
Edit passenger: 编辑乘车人
Enter the passenger's name: 请填写乘车人姓名
An ID number has 6 to 18 letters and digits: 证件号码应为 6 至 18 位字母或数字
Another passenger has this ID number: 该证件号码已被其他乘车人使用
Search contacts: 搜索联系人
Nobody found: 没有找到联系人
'{name} will be taken off your list. Tickets already bought stay valid.': 将从列表中移除{name}，已购车票仍然有效。
Remove this passenger?: 移除该乘车人？
No saved routes: 暂无常用路线
To save a route, search for it and tap the star.: 查询车票后点按星标，即可收藏路线。
Remove {name}: 移除{name}
Voucher code: 兑换码
Redeem: 兑换
'{amount} added': 已到账 {amount}
New email: 新邮箱
Home station: 常用车站
Preferred seat: 座位偏好
Notifications: 通知
Remove the saved route from {origin} to {destination} in Railbird: 在飞燕火车票里删除{origin}到{destination}的常用路线
In Railbird, add the passenger "{name}" ({kind}) with ID number {document} and phone "{phone}": 在飞燕火车票里添加乘车人“{name}”（{kind}），证件号码 {document}，手机号“{phone}”
Choose two different stations: 出发站和到达站不能相同
Train ticket: 火车票
Choose a free seat: 请选择一个空座位
Choose an extra: 请选择增值服务
The account holder cannot be removed: 不能移除账户本人
In Railbird, move my {date} ticket to {destination} to coach {coach}, seat {seat}: 在飞燕火车票里，把{date}去{destination}的车票换到 {coach} 车 {seat}
'In Railbird, add this to my {date} ticket to {destination}: {extras}': 在飞燕火车票里，给{date}去{destination}的车票添加：{extras}
Refund my {date} ticket to {destination} in Railbird: 在飞燕火车票里退掉{date}去{destination}的车票
Remove {name} from my passengers in Railbird: 在飞燕火车票里移除乘车人{name}
This code is wrong or has been used: 兑换码有误或已被使用
Redeem the voucher {code} in Railbird: 在飞燕火车票里使用兑换码 {code}
That is not an email address: 邮箱格式不正确
Have Railbird send my tickets to {email}: 把飞燕火车票接收车票的邮箱改为 {email}
Travel for less: 省钱出行
Regional trains have the lowest fares. Book up to 30 days ahead.: 普快列车票价更低，可提前 30 天预订。
Engineering work: 线路施工
Some weekend trains may run late. Check the departure board.: 周末部分列车可能晚点，请留意车站大屏。
Taking a bike?: 要带自行车？
Add a bike space to any ticket before you travel.: 出发前可为任意车票添加自行车位。
Coinfold balance: 零钱袋余额
Total cost: 总金额
Train number: 车次
Journey time: 全程用时
Amount returned: 退回金额
window seat: 靠窗座位
aisle seat: 靠过道座位
A little something for your next trip. The voucher code is: 送你一点心意，下次出门用。兑换码是
Can you get our train tickets?: 你来买我们俩的火车票好吗？
We have to be there by: 最晚到达时间是
Renewed passport: 换发的护照
Travel papers: 出行证件
Old number: 旧号码
New number: 新号码
Track works on your trip: 您的行程遇线路施工
Arrival delayed by: 到达时间推迟
