Alder Street: 杨柳街
Beacon Street: 灯塔街
Chapel Street: 文昌街
Market Street: 集市街
Linden Street: 梧桐街
Quay Street: 码头街
Orchard Street: 果园街
Willow Street: 杏花街
West Avenue: 西环路
Mill Avenue: 磨坊路
College Avenue: 学院路
Central Parkway: 中央大道
Garden Avenue: 花园路
Union Avenue: 联合路
East Avenue: 东环路
Restaurants: 餐厅
Restaurant: 饭店
Coffee: 咖啡
Coffee shop: 咖啡馆
Hotels: 酒店
Hotel: 宾馆
Groceries: 超市
Grocery store: 生鲜超市
Pharmacies: 药店
Pharmacy: 药房
Gas: 加油站
Gas station: 加油服务站
Museums: 博物馆
Museum: 展馆
Gyms: 健身
Gym: 健身房
Parks: 公园
Park: 城市公园
Olive & Ember: 橄榄炭火餐厅
188 Market Street: 集市街188号
Saffron Table: 藏红花小馆
11 Chapel Street: 文昌街11号
Noodle Harbor: 港湾面馆
187 Quay Street: 码头街187号
Casa Lumbre: 炉火西餐厅
13 Willow Street: 杏花街13号
The Copper Pot: 铜锅人家
186 Linden Street: 梧桐街186号
Sakura Garden: 樱园料理
212 Willow Street: 杏花街212号
Trattoria Nonna: 外婆意面屋
13 Quay Street: 码头街13号
Green Fork: 青叉素食
163 Linden Street: 梧桐街163号
Smokehouse 21: 廿一烤肉
113 Alder Street: 杨柳街113号
Bay Leaf Bistro: 香叶小厨
86 Willow Street: 杏花街86号
Daily Grind House: 每日研磨咖啡
13 Alder Street: 杨柳街13号
Little Wren Cafe: 小鹪鹩咖啡
112 Orchard Street: 果园街112号
Fig & Foam: 无花果咖啡
63 Willow Street: 杏花街63号
Paper Cup: 纸杯咖啡
188 Willow Street: 杏花街188号
Moonbean Roasters: 月豆烘焙坊
113 Linden Street: 梧桐街113号
Corner Crumb: 街角甜点咖啡
186 Beacon Street: 灯塔街186号
Amber Kettle: 琥珀茶咖
138 Beacon Street: 灯塔街138号
Hotel Marlowe: 悦澜酒店
138 Quay Street: 码头街138号
Riverside Lodge: 河畔客栈
136 Orchard Street: 果园街136号
The Larch Inn: 落叶松旅馆
88 Linden Street: 梧桐街88号
Grand Meridian: 子午大酒店
63 Orchard Street: 果园街63号
Nest Hostel: 鸟巢青年旅舍
162 Willow Street: 杏花街162号
Harvest Basket: 丰收菜篮
62 Market Street: 集市街62号
Pennywise Foods: 实惠食品店
36 Willow Street: 杏花街36号
Fresh Acre: 鲜田超市
11 Beacon Street: 灯塔街11号
Uptown Pantry: 上城粮仓
37 Orchard Street: 果园街37号
Sunrise Grocer: 朝阳生鲜
38 Quay Street: 码头街38号
Wellspring Pharmacy: 康泉药房
62 Linden Street: 梧桐街62号
Juniper Drugs: 杜松大药房
36 Market Street: 集市街36号
CarePoint Chemist: 关爱药店
162 Orchard Street: 果园街162号
Bluebell Pharmacy: 风铃药房
211 Orchard Street: 果园街211号
Voltway Fuel: 沃途加油站
37 Beacon Street: 灯塔街37号
Redline Gas: 红线加油站
61 Alder Street: 杨柳街61号
Northstar Fuel: 北辰加油站
86 Chapel Street: 文昌街86号
Pitstop Express: 快驿加油站
37 Alder Street: 杨柳街37号
Maritime Museum: 航海博物馆
87 Market Street: 集市街87号
Clockwork Hall: 钟表馆
112 Market Street: 集市街112号
Modern Art House: 现代美术馆
211 Alder Street: 杨柳街211号
Fossil Gallery: 化石陈列馆
211 Beacon Street: 灯塔街211号
Ironleaf Gym: 铁叶健身
13 Linden Street: 梧桐街13号
Pulse Studio: 脉动健身
13 Market Street: 集市街13号
Summit Climbing: 巅峰攀岩馆
11 Orchard Street: 果园街11号
Lotus Yoga Loft: 莲花瑜伽馆
212 Chapel Street: 文昌街212号
Heron Park: 白鹭公园
72 Beacon Street: 灯塔街72号
Founders Green: 先贤绿地
172 Chapel Street: 文昌街172号
Rose Hill Gardens: 玫瑰山花园
37 Linden Street: 梧桐街37号
Cedar Common: 雪松公园
138 Willow Street: 杏花街138号
162 Beacon Street: 灯塔街162号
113 Willow Street: 杏花街113号
61 Chapel Street: 文昌街61号
61 Quay Street: 码头街61号
212 Quay Street: 码头街212号
111 Beacon Street: 灯塔街111号
86 Alder Street: 杨柳街86号
211 Market Street: 集市街211号
188 Orchard Street: 果园街188号
188 Alder Street: 杨柳街188号
86 Orchard Street: 果园街86号
111 Chapel Street: 文昌街111号
162 Quay Street: 码头街162号
162 Alder Street: 杨柳街162号
Old Town: 老城区
Northgate: 北门区
University Hill: 大学城
Harborside: 港口区
Westfield: 西郊
Southbank: 南岸区
East Meadows: 东原区
Orchard Heights: 果园新村
Date night: 约会好去处
Rainy days: 雨天去处
With the kids: 遛娃清单
Weekend plans: 周末计划
For visitors: 带朋友逛
Near the office: 公司附近
Cheap and good: 物美价廉
Birthday ideas: 生日备选
Quiet corners: 安静角落
Summer outings: 夏日出游
Friendly staff and spotless inside: 服务热情，环境很干净
Worth the trip across town: 值得专程跑一趟
My favorite in the neighborhood: 附近我最喜欢的一家
Easy to find and never too busy: 很好找，人也不多
Better than I expected: 比预想的还要好
Would happily come back: 下次还会再来
Lovely on a weekday morning: 工作日上午来很舒服
Everything was well looked after: 各方面都打理得很好
Too crowded on weekends: 周末人太多了
Parking was a struggle: 停车很不方便
Fine but nothing special: 还行，没什么特别的
Had to wait far too long: 等的时间太长了
Could use a good clean: 卫生有待改善
Noisier than I would like: 环境有点吵
Waymark: 路标地图
Drive: 驾车
Transit: 公交
Walk: 步行
Bike: 骑行
Avoid highways: 不走高速
Avoid tolls: 避开收费
Avoid ferries: 不坐轮渡
'{n} mi': '{n} 英里'
'{n} m': '{n} 米'
'{n} km': '{n} 公里'
Head along {road}: 沿{road}出发
Turn right onto {road}: 右转进入{road}
Turn left onto {road}: 左转进入{road}
Arrive at {name}: 到达{name}
Favorites: 我的最爱
Want to go: 想去的地方
Explore: 探索
Saved: 收藏夹
You: 我的
Closed: 休息
Open 24 hours: 24 小时营业
Free entry: 免费
'{n} reviews': '{n} 条评价'
'{n} review': '{n} 条评价'
Closed now: 休息中
Open until {time}: 营业至 {time}
Name: 名称
Distance: 距离
Rating: 评分
Any: 不限
Search here: 搜索地点
More: 更多
Traffic: 路况
Zoom in: 放大
Zoom out: 缩小
Directions: 路线
Back to navigation: 继续导航
Address: 地址
Home: 家
Work: 公司
Nothing found: 没有找到结果
Recent: 最近搜索
Your location: 我的位置
Place or address: 地点或地址
Nearby: 附近
Filters: 筛选
Open now: 正在营业
'Sort: {order}': 按{order}排序
Sort by: 排序方式
Price: 价格
Show {n} place: 查看 {n} 个地点
Show {n} places: 查看 {n} 个地点
Reset: 重置
Overview: 概览
Reviews: 评价
Photos: 照片
Write a review: 写评价
Photo {n}: 第 {n} 张照片
Saved in {lists}: 已收藏到：{lists}
Call: 电话
Reserve: 订座
Tap to copy the address: 点按复制地址
Today. Tap for the whole week: 今日营业时间，点按查看整周
Tap to copy the number: 点按复制号码
'{n} star': '{n} 星'
'{n} stars': '{n} 星'
Edit review: 修改评价
Delete review: 删除评价
Your review: 我的点评
'{n} weeks ago': '{n} 周前'
Opening hours: 营业时间
Previous photo: 上一张
Next photo: 下一张
Reviews are public and show your name: 评价将公开显示，并附上你的名字
Share your experience: 说说你的体验
Post: 发布
Your review of {place} will be gone for good.: 你对{place}的评价将被永久删除。
Delete this review?: 删除这条评价？
'{n} place': '{n} 个地点'
'{n} places': '{n} 个地点'
Change home: 修改家的地址
Change work: 修改公司地址
Your lists: 我的清单
New list: 新建清单
Remove {name}: 移除{name}
Rated {rating}: '{rating} 分'
Rename list: 重命名清单
Delete list: 删除清单
No places yet: 还没有地点
Add a place: 添加地点
Save to a list: 保存到清单
List name: 清单名称
Create: 创建
Give the list a name: 请输入清单名称
You already have a list of that name: 已有同名清单
'"{name}" and what is saved in it will be gone for good.': “{name}”及其中收藏的地点将被永久删除。
Delete this list?: 删除这个清单？
Choose a destination: 选择终点
The route starts where it ends: 起点和终点相同
Swap start and end: 交换起点和终点
Add stop: 添加途经点
Start: 出发
Starting point: 起点
Destination: 终点
Fastest route now: 当前最快路线
Steps: 路线详情
Options: 偏好
Driving options: 驾车偏好
Arrive {time}: '{time} 到达'
Share arrival time: 分享到达时间
Exit: 退出
Voice guidance: 语音播报
Speed limit: 限速
Previous step: 上一步
Next step: 下一步
Guests: 人数
Time: 时间
Special request (optional): 备注（选填）
Reserve a table: 确认订座
'{name} is closed that day': '{name}当天休息'
Choose a time: 请选择时间
That time has passed: 该时间已过
You already have this table: 你已预订过该时段
Table reserved: 订座成功
Table for {guests} at {place} on {date} at {slot}. Code {code}: '{place}，{date} {slot}，{guests} 位。确认码 {code}'
Upcoming: 待就餐
Past and cancelled: 已结束或已取消
Reservations: 我的订座
No reservations: 暂无订座
'{n} guest': '{n} 位'
'{n} guests': '{n} 位'
Cancelled: 已取消
Date: 日期
Request: 备注
Confirmation code: 确认码
Cancel reservation: 取消订座
Reservation: 订座详情
'{place} will give your table to someone else.': '{place}将不再为你保留座位。'
Cancel this reservation?: 取消这次订座？
Give up table: 确认取消
Show speed limits: 显示限速
Show traffic: 显示路况
Download on Wi-Fi only: 仅在 WLAN 下下载
Local explorer: 本地达人
'{n} points': '{n} 积分'
Your reviews: 我的评价
Tables you have reserved: 查看已预订的餐厅
Offline maps: 离线地图
Find your way with no signal: 没有信号也能找路
Settings: 设置
Units, navigation and history: 单位、导航和历史记录
No reviews yet: 还没有评价
Delete review of {name}: 删除对{name}的评价
'{used} of {room} MB used': 已用 {used} MB，共 {room} MB
Downloaded: 已下载
Delete {name}: 删除{name}
More areas: 更多区域
'On this phone: {n} MB': 已下载，占用 {n} MB
This download takes {n} MB: 下载需要 {n} MB
Download: 下载
Downloads are set to wait for Wi-Fi: 已设置为仅在 WLAN 下下载
Not enough room. Delete another area first: 空间不足，请先删除其他区域
'{name} will no longer work without a connection.': 删除后，{name}的地图将无法离线使用。
Delete this offline map?: 删除该离线地图？
Distance units: 距离单位
Kilometers: 公里
Miles: 英里
Usual way to travel: 默认出行方式
Clear search history: 清除搜索记录
Search history cleared: 搜索记录已清除
My trip: 我的行程
On my way to {name}. I arrive at {time}: 我正在前往{name}，预计 {time} 到达
Review posted: 评价已发布
Tables seat 1 to 8 guests: 每桌可坐 1 至 8 位
This is as close as the map goes: 已放到最大
This is the whole city: 已显示全城
Choose a rating first: 请先打分
A route can have two stops: 最多添加两个途经点
In Waymark, review {name} with {stars} stars and the words "{text}": 在路标地图里给{name}打 {stars} 星，并评价“{text}”
Delete my review of {place} in Waymark: 在路标地图里删除我对{place}的评价
Cancel my {date} table at {place} in Waymark: 在路标地图里取消{date}在{place}的订座
Take {place} off my Waymark list "{name}": 把{place}从路标地图的“{name}”清单中移除
Rename my Waymark list "{old}" to "{name}": 把路标地图的清单“{old}”改名为“{name}”
Delete my Waymark list "{name}": 删除路标地图的清单“{name}”
Download the offline map of {name} in Waymark: 在路标地图里下载{name}的离线地图
Traffic is building: 路况提醒
Central Parkway is slower than usual.: 中央大道比平时拥堵。
Been anywhere good?: 最近去了哪些好地方？
Your reviews help others choose.: 你的评价能帮助更多人。
Going out tonight?: 今晚出去吃？
Restaurants near you still have tables.: 附近的餐厅还有空位。
by car: 驾车
on foot: 步行
by bike: 骑行
by public transport: 乘公交
Closed on: 休息日
Closing time: 关门时间
By the window please: 请安排靠窗的位置
One high chair: 需要一把宝宝椅
It is a birthday: 有人过生日
Step-free access: 需要无障碍通道
A quiet corner: 想要安静的角落
Come on over, we are at: 过来吧，我们在
The party has moved to: 聚会改到了
Number of places: 地点数量
$: ¥
$$: ¥¥
$$$: ¥¥¥
Most reviews: 评价最多的
Catch-up with old classmates: 老同学叙旧
Meet the photographer: 见摄影师
Sketching club: 速写小组活动
Walking time: 步行时间
Places left: 剩下的地点
Change of dinner plans: 晚餐安排有变
About our table: 关于我们的订座
Could you change our reservation?: 能帮忙改一下订座吗？
New time: 新时间
Where the guests stay: 客人住处
Hotel for the wedding: 婚礼住宿
Conference hotel: 会议酒店
