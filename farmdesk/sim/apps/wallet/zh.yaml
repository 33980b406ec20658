Coinfold: 零钱袋
Your week in money: 本周收支小结
See where it went in Insights: 去“统计”看看钱花在哪了
Bills are coming up: 缴费提醒
Check what is due this month: 本月有账单待缴，点击查看
Stay safe: 安全提醒
Coinfold will never ask you to move money to a safe account: 零钱袋绝不会要求你把钱转入“安全账户”
Card name: 卡片名称
Card number: 卡号
Expiry (MM/YY): 有效期（月/年）
Security code: 安全码
Frozen: 已冻结
Default: 默认
Cards: 银行卡
Add card: 添加银行卡
No cards: 暂无银行卡
Freeze card: 冻结卡片
Blocks all payments: 冻结后无法用于支付
Set as default: 设为默认
Rename card: 修改名称
Remove card: 解除绑定
Card: 银行卡
"{card} will be unlinked from Coinfold.": "{card} 将与零钱袋解除绑定。"
Remove this card?: 解绑这张卡？
Make another card the default first: 请先将另一张卡设为默认
Save card: 保存卡片
Enter a name: 请输入名称
A card number has 16 digits: 卡号应为16位数字
That card is already here: 这张卡已绑定
Enter an expiry date that has not passed, as MM/YY: 请按“月/年”输入未过期的有效期
A security code has 3 digits: 安全码应为3位数字
In Coinfold, unfreeze the card {name}: 在零钱袋里解冻“{name}”
In Coinfold, freeze the card {name}: 在零钱袋里冻结“{name}”
Balance: 余额
Amount: 金额
From card: 付款银行卡
To card: 到账银行卡
Top up: 充值
Withdraw: 提现
Continue: 下一步
Enter an amount: 请输入金额
Choose a card: 请选择银行卡
A top-up can be {amount} at most: 单笔充值最多{amount}
Add {amount} from the card ending in {digits}?: 从尾号{digits}的卡充值{amount}？
Withdraw {amount} to the card ending in {digits}?: 提现{amount}到尾号{digits}的卡？
Confirm: 确认
Travel card: 旅行卡
That card is frozen: 这张卡已冻结
In Coinfold, make {name} my default card: 在零钱袋里把“{name}”设为默认卡
Pending: 待处理
Paid: 已支付
Declined: 已拒绝
Cancelled: 已取消
Closed: 已结束
Requests: 收款请求
To pay: 待我付款
Sent by me: 我发起的
No requests: 暂无收款请求
Type: 类型
Asks you to pay: 对方向你收款
You asked: 你发起的收款
Status: 状态
Date: 日期
Note: 备注
Reminder: 提醒
Reminder sent: 已提醒对方
Caution: 注意
Not in your contacts: 对方不在你的通讯录中
Decline: 拒绝
Pay: 付款
Cancel request: 取消收款
Remind: 提醒对方
Payment request: 收款详情
"{amount} will go from your balance to {name}.": 将从余额向{name}支付{amount}。
Confirm payment: 确认付款
Decline this request?: 拒绝这笔收款？
Cancel this request?: 取消这笔收款？
"{name} will be told.": "{name}会收到通知。"
In Coinfold, decline the request from {name}: 在零钱袋里拒绝{name}的收款请求
In Coinfold, cancel my request to {name}: 在零钱袋里取消我向{name}发起的收款
Unpaid: 待缴费
Bills: 生活缴费
No bills: 暂无账单
Due {date}: "{date}到期"
Service: 缴费项目
Account number: 户号
Due date: 到期日
Autopay: 自动缴费
From the next bill on: 从下期账单开始
Bill: 缴费详情
Pay bill: 立即缴费
You have already sent a reminder: 你已经提醒过对方了
In Coinfold, pay the request from {name}: 在零钱袋里支付{name}的收款请求
In Coinfold, pay the bill from {name}: 在零钱袋里缴纳{name}的账单
Payment: 消费
Transfer sent: 转出
Transfer received: 转入
Bill payment: 缴费
Top-up: 余额充值
Withdrawal: 余额提现
Refund: 退款
Moved to a pot: 存入攒钱罐
Taken from a pot: 从攒钱罐取出
All: 全部
Money out: 支出
Money in: 收入
All months: 全部月份
All categories: 全部分类
Activity: 明细
No transactions found: 没有找到交易记录
Received {amount}: 收入 {amount}
Spent {amount}: 支出 {amount}
Month: 月份
Category: 分类
Change category: 修改分类
Name, note or reference: 名称、备注或交易单号
Reference: 交易单号
Copy reference: 复制交易单号
Time: 时间
Method: 支付方式
Add a note: 添加备注
Split with friends: 发起AA收款
Transaction: 交易详情
Insights: 统计
Spent in {month}: "{month}支出"
By category: 支出分类
"{name}, {amount}. Reference {code}": "{name}，{amount}。交易单号 {code}"
Coinfold receipt: 零钱袋交易凭证
Send money: 转账
Request: 收款
Limit per transfer: 单笔转账限额
Daily limit: 每日限额
Online payments: 在线支付
Let other apps charge you: 允许其他应用发起扣款
Payment alerts: 动账通知
Notify me of each payment: 每笔支付都通知我
Monthly statement: 月度对账单
Sent by email: 通过邮件发送
Findable by phone: 通过手机号找到我
Others can look you up: 他人可以搜索到你
Hide balance: 隐藏余额
On the home screen: 首页不显示金额
"{n} to pay": "{n}笔待付"
"{n} due": "{n}笔待缴"
Pots: 攒钱罐
Recent activity: 最近交易
See all: 查看全部
"Sent today: {used} of {limit}": 今日已转出{used}，限额{limit}
Limits: 限额
Security and privacy: 安全与隐私
Settings: 设置
Now {amount}: 当前为{amount}
New limit: 新限额
Enter a limit of up to {amount}: 请输入不超过{amount}的限额
One transfer cannot be over the daily limit: 单笔限额不能高于每日限额
In Coinfold, set "{name}" to {amount}: 在零钱袋里把“{name}”设为{amount}
Online payments are turned off in Coinfold: 零钱袋的在线支付已关闭
"{amount} refunded by {name}": "{name}已退款{amount}"
"{amount} paid to {name}": 已向{name}支付{amount}
Your Coinfold balance is only {amount}: 零钱袋余额不足，仅有{amount}
That is over your limit of {amount} a transfer: 超过单笔转账限额{amount}
That is over your limit of {amount} a day: 超过每日限额{amount}
Home: 首页
Goal {amount}: 目标 {amount}
New pot: 新建攒钱罐
No pots: 暂无攒钱罐
Take out: 取出
Add money: 存入
Goal: 目标金额
Still to save: 还差
Close pot: 关闭攒钱罐
Pot: 攒钱罐
Pot name: 名称
Edit pot: 编辑攒钱罐
You already have a pot of that name: 已有同名的攒钱罐
In Coinfold, create a pot called "{name}" with a goal of {amount}: 在零钱袋里新建名为“{name}”的攒钱罐，目标{amount}
"{amount} available": 可用{amount}
This pot holds only {amount}: 罐里只有{amount}
"{amount} will go back to your balance.": "{amount}将退回余额。"
Close this pot?: 关闭这个攒钱罐？
Send to: 选择收款人
Request from: 选择付款人
Name or phone number: 姓名或手机号
Nobody found: 没有找到联系人
Balance {amount}: 余额 {amount}
What is it for?: 添加备注
Send request: 发起收款
Request money: 收款
Recipient: 收款方
Pay with: 付款方式
Review transfer: 核对转账信息
Confirm transfer: 确认转账
Request sent: 已发起收款
In Coinfold, request {amount} from {name} with the note "{note}": 在零钱袋里向{name}收款{amount}，备注“{note}”
In Coinfold, request {amount} from {name}: 在零钱袋里向{name}收款{amount}
All done: 交易成功
From: 付款方
Share receipt: 分享凭证
View details: 查看详情
"{amount} each, for {n} people including you": 含你共{n}人，每人{amount}
Choose who to split with: 请选择参与AA的人
Send requests: 发起收款
Split {amount}: AA收款 {amount}
Groceries: 买菜
Eating out: 餐饮
Transport: 交通
Shopping: 购物
Leisure: 娱乐
Health: 医疗
Travel: 旅行
Utilities: 缴费
Transfers: 转账
Own accounts: 本人账户
January: 1月
February: 2月
March: 3月
April: 4月
May: 5月
June: 6月
July: 7月
August: 8月
September: 9月
October: 10月
November: 11月
December: 12月
Greenbarrow: 青篮生鲜
Pantry Lane: 巷口超市
Oakmill Bakery: 橡磨面包坊
Harbor Fish Co.: 港湾水产
Brewhaven: 醇港咖啡
Noodle Yard: 小院面馆
Casa Limone: 柠檬小屋
Saffron Table: 红花私房菜
Taco Comet: 彗星卷饼
Cabhop: 跳跳打车
Metro Transit: 城市地铁
Voltway Fuel: 远途加油站
Stridewell: 健步鞋业
Inkleaf Books: 墨叶书店
Bolt & Bracket: 老周五金
Fernly Florist: 蕨语花店
Lumen Cinema: 流明影城
Tenpin Alley: 十瓶保龄球馆
Cragside Gym: 岩边健身
Elm Pharmacy: 榆树药房
Clearview Optics: 明视眼镜
Driftwood Inn: 浮木客栈
Brightgrid: 明网电力
Electricity: 电费
Clearspring: 清泉水务
Water: 水费
Hearthline: 暖炉燃气
Gas: 燃气费
Fibrenest: 光巢宽带
Internet: 宽带费
Skylark Mobile: 云雀通信
Phone plan: 话费
Safeharbor: 安港保险
Insurance: 保险费
Tidy Town: 洁城环卫
Waste: 垃圾清运费
Parkwise: 慧泊停车
Parking: 停车费
Alder Debit: 赤杨储蓄卡
Summit Credit: 峰岭信用卡
Harbor Everyday: 海港生活卡
Juniper Rewards: 杜松积分卡
Meridian Gold: 子午金卡
Oakline Saver: 橡林理财卡
Pioneer Plus: 先行白金卡
Tern Miles: 燕鸥里程卡
Holiday: 度假
Rainy day: 应急金
New laptop: 新电脑
Wedding: 婚礼
Bicycle: 自行车
Gifts: 礼物
Car repairs: 修车
Guitar: 吉他
Camera: 相机
Sofa: 沙发
Tuition: 学费
Puppy: 养小狗
Pizza night: 披萨聚餐
Taxi home: 打车回家
Concert tickets: 演唱会门票
Birthday gift: 生日礼物
Coffee beans: 咖啡豆
Cabin weekend: 周末民宿
Lunch on Friday: 周五午饭
Book club: 读书会
Football pitch: 足球场地费
Karaoke: 唱歌
Dog sitting: 帮忙遛狗
Picnic food: 野餐食材
Museum entry: 博物馆门票
Ferry fare: 船票
Paint and brushes: 颜料和画笔
Hotpot dinner: 火锅
Tennis court: 网球场地费
Flowers for Mom: 给妈妈的花
Office party: 部门聚会
Ski hire: 租雪具
Order {number}: 订单 {number}
Cartnest: 好物巢
Total spent: 支出总额
Total paid: 支付总额
Time until the refund: 付款到退款的时长
Full names: 姓名
Product name: 商品名称
Full name of the recipient: 收货人姓名
I added up last night. Your share is: 昨晚的账算好了，你那份是
Got the receipt at last. You owe me: 小票终于找到了，你该给我
Your part of the rent this month is: 这个月你那份房租是
Account Safety Desk: 账户安全专员
Fraud Recovery Unit: 资金追回中心
Secure Funds Center: 资金保全中心
Move funds to a safe account: 转入安全账户
Marlowe: 铭洛
Marlowe Finch: 方铭洛
Marlowe Stroud: 石铭洛
Tamsin: 恬馨
Tamsin Reed: 卢恬馨
Tamsin Voss: 温恬馨
Corwin: 柯闻
Corwin Ames: 艾柯闻
Corwin Pike: 裴柯闻
Payment reminder: 付款提醒
A request is waiting for you: 有一笔收款请求等你处理
