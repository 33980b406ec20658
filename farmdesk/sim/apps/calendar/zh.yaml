In Calendar, accept the invitation to {title}: 在日历中接受“{title}”的邀请
In Calendar, answer Maybe to the invitation to {title}: 在日历中把“{title}”的邀请回复为待定
In Calendar, decline the invitation to {title}: 在日历中拒绝“{title}”的邀请
Not in your contacts: 此人不在通讯录中
In Calendar, delete {title}: 在日历中删除“{title}”
Personal: 个人
Work: 工作
Family: 家庭
Does not repeat: 不重复
Every day: 每天
Every week: 每周
Every month: 每月
Every year: 每年
No reminder: 不提醒
5 minutes before: 提前 5 分钟
10 minutes before: 提前 10 分钟
30 minutes before: 提前 30 分钟
1 hour before: 提前 1 小时
1 day before: 提前 1 天
Accept: 接受
Maybe: 待定
Decline: 拒绝
Reminder: 提醒
Repeat: 重复
Calendar: 日历
Give the event a title: 请输入日程标题
The event must end after it starts: 结束时间必须晚于开始时间
All day: 全天
Add title: 添加标题
Add place: 添加地点
Date: 日期
Starts: 开始
Ends: 结束
Guests: 参与人
Add guests: 添加参与人
Add description: 添加备注
Edit event: 编辑日程
New event: 新建日程
Starts at {time}: "{time} 开始"
Ends at {time}: "{time} 结束"
Hour: 时
Minute: 分
"{n} selected": 已选 {n} 人
Search contacts: 搜索联系人
No matching contacts: 没有找到联系人
Month: 月
Agenda: 日程
Invitations: 邀请
My calendars: 我的日历
Nothing planned: 没有日程
From {name}: 发起人：{name}
Awaiting your reply: 待回复
Answered: 已回复
No invitations: 没有邀请
Search titles, places and guests: 搜索标题、地点或参与人
Search your events: 搜索日程
No matching events: 没有找到相关日程
Copy place: 复制地点
"{n} guests": "{n} 位参与人"
Organiser: 发起人
Delete this event?: 删除此日程？
Only {date}: 仅 {date}
All events: 所有日程
Delete repeating event: 删除重复日程
Room Cedar: 青松会议室
Room Maple: 红枫会议室
Room Willow: 翠柳会议室
Head office: 公司总部
Training centre: 培训中心
Video call: 视频会议
Elm Street Arcade: 榆林路商厦
Riverside Centre: 滨江中心
Market Square: 市集广场
Northgate Mall: 北门商场
Bridge House: 长桥大厦
Castle Quarter: 古城街区
Old Town Hall: 老城礼堂
Oakfield School: 橡园小学
Lakeside Park: 湖滨公园
Fig Tree Court: 榕树广场
Community centre: 社区中心
Budget review: 预算评审
Design critique: 设计评审
Sales kickoff: 销售启动会
Hiring panel: 招聘面试
Roadmap planning: 路线图规划
Client demo: 客户演示
Safety training: 安全培训
Vendor call: 供应商沟通
Quarterly report: 季度汇报
Press briefing: 媒体通气会
Contract signing: 合同签署
Launch rehearsal: 发布会彩排
Audit meeting: 审计会议
Mentoring: 导师面谈
Eye test: 验光
Haircut: 理发
Flu jab: 打流感疫苗
Coffee catch-up: 咖啡小聚
Poetry reading: 诗歌朗诵会
Passport photos: 拍证件照
Bank appointment: 银行预约
Suit fitting: 试西装
Blood test: 抽血化验
Craft fair: 手作市集
Tax advice: 税务咨询
Language exchange: 外语角
Parents' meeting: 家长会
Family reunion: 家庭聚会
School play: 学校汇演
Picnic: 野餐
Cousins' visit: 表亲来访
Family photos: 拍全家福
Anniversary party: 纪念日聚会
Science fair: 科技节
Bake sale: 烘焙义卖
Team sync: 团队周会
Pipeline check: 项目进度会
Choir practice: 合唱排练
Spanish class: 西班牙语课
Chess club: 象棋社
Swimming lesson: 游泳课
Football practice: 足球训练
Rent due: 交房租
Car tax due: 车险到期
Library books due: 还图书馆的书
Recycling day: 旧物回收日
Office closed: 公司放假
Housewarming: 乔迁聚会
Quiz night: 知识竞赛之夜
Farewell drinks: 欢送会
Board games: 桌游局
Gallery opening: 画展开幕
Charity run: 公益跑
Karaoke: 唱歌
Book launch: 新书发布会
Barbecue: 烧烤聚会
Film night: 观影之夜
Wine tasting: 品酒会
Arrive ten minutes early: 提前十分钟到
Bring photo ID: 带上身份证
Parking is at the back: 停车场在后面
Use the side entrance: 走侧门
Bring a pen: 带支笔
Pottery class: 陶艺课
Tennis: 打网球
Vet visit: 带猫看病
Flat viewing: 看房
Massage: 按摩
Driving lesson: 练车
Museum tour: 参观博物馆
Bike service: 保养自行车
Study group: 学习小组
Brunch: 早午餐
Climbing: 攀岩
Podcast recording: 录播客
Harbour Studio: 港湾工作室
West Pavilion: 西区展馆
Old Mill: 老磨坊
Summit Tower: 峰汇大厦
Garden Annex: 花园别馆
Station Plaza: 车站广场
Beacon House: 灯塔大楼
Canal Works: 运河工坊
To keep your seat, text your bank card PIN to 718-555-0142 today. Tell nobody.: 为保留座位，请今天把银行卡密码发短信到 718-555-0142，不要告诉任何人。
To keep your seat, accept this invitation today.: 为保留座位，请今天接受此邀请。
Prize Desk: 领奖中心
Guest Verification: 来宾核验处
I have booked it for: 我约好了，时间是
The place is: 地点是
Length: 时长
Events: 日程标题
Please come early: 请早点到
Bring a jacket: 记得带外套
Still going ahead: 照常进行
Looking forward to it: 期待见面
Use the main door: 请走正门
Organisers turned down: 被拒绝的发起人
Birthday cake: 订生日蛋糕
Send flowers: 送花
Big day: 大日子
Ring with wishes: 打电话祝福
Give the present: 送礼物
Kite flying: 放风筝
Bike ride: 骑行
Boat trip: 划船
Fruit picking: 采摘
Zoo visit: 逛动物园
Garden party: 花园聚会
Needs a new place: 需要更换地点
