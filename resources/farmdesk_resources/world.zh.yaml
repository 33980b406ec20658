Aaron: 子涵
Abena: 雨桐
Adrian: 浩然
Aiko: 欣怡
Alice: 宇轩
Amara: 诗涵
Anders: 俊杰
Anika: 梦琪
Arjun: 志强
Beatriz: 晓雯
Bilal: 建国
Bruno: 秀英
Camille: 文博
Carlos: 佳怡
Chen: 天佑
Chloe: 思远
Daniel: 雅静
Daria: 明辉
Declan: 婉婷
Diego: 国栋
Elena: 丽娟
Elias: 海涛
Emeka: 春梅
Esther: 一鸣
Farah: 若曦
Felix: 嘉豪
Fiona: 美玲
Gabriel: 振华
Grace: 紫萱
Gustav: 泽宇
Hana: 慧敏
Hassan: 立新
Helen: 静怡
Hugo: 博文
Imani: 淑芬
Ines: 晨阳
Isaac: 雪莹
Ivan: 家乐
Jamal: 语嫣
Jasmine: 永康
Jonas: 可欣
Julia: 睿哲
Kaito: 玉兰
Karim: 凯文
Keira: 芷晴
Kofi: 德明
Lara: 小燕
Leon: 鹏飞
Lucia: 心悦
Malik: 少华
Marta: 曼妮
Mateo: 承志
Maya: 安琪
Mei: 学军
Nadia: 桂芳
Naomi: 瑞霖
Nikhil: 依诺
Noah: 伟东
Olga: 梓萌
Omar: 向阳
Oscar: 秋月
Paolo: 景行
Petra: 碧云
Priya: 昊天
Quentin: 惠兰
Rafael: 书豪
Rania: 清妍
Rosa: 正阳
Ruben: 冬梅
Sanjay: 铭泽
Selma: 晓彤
Simon: 卫平
Sofia: 乐瑶
Tariq: 长青
Tessa: 丹妮
Theo: 世杰
Uma: 若兰
Valentina: 启明
Victor: 悦宁
Wanda: 守义
Wei: 映雪
Xavier: 修远
Yara: 佩珊
Yusuf: 宏达
Zainab: 念慈
Zoe: 星宇
Abara: 王
Alvarez: 李
Bennett: 张
Berg: 刘
Brandt: 陈
Castillo: 杨
Costa: 黄
Dalton: 赵
Desai: 吴
Dubois: 周
Eriksen: 徐
Farrow: 孙
Ferreira: 马
Fischer: 朱
Garner: 胡
Haddad: 郭
Hale: 何
Ibarra: 林
Ito: 罗
Jansen: 高
Kaplan: 郑
Keller: 梁
Kowalski: 谢
Larsen: 宋
Lindqvist: 唐
Maddox: 许
Marino: 韩
Mensah: 邓
Moreau: 冯
Nakamura: 曹
Novak: 彭
Okafor: 曾
Ortega: 肖
Park: 田
Petrov: 董
Quinlan: 潘
Rahman: 袁
Reyes: 蔡
Rossi: 蒋
Sato: 余
Silva: 杜
Thorne: 叶
Varga: 程
Vogel: 魏
Walsh: 苏
Yilmaz: 吕
Zhang: 丁
Zielinski: 沈
Stridewell: 步悦
New season trainers, 30% off until Sunday: 新款运动鞋，周日前七折
Brewhaven: 咖啡湾
Your first five coffees are on us: 前五杯咖啡，我们请客
Skylark Air: 云雀航空
Weekend flights from next to nothing: 周末机票，超低价起
Tilequest: 方块奇旅
The puzzle that millions play on the way to work: 千万人上班路上都在玩的拼图
Snugnest: 暖巢家居
Sofas made to order, delivered free: 沙发定制，免费送货
Hushbuds: 静听耳机
Hear the music and nothing else: 只听音乐，别无杂音
Alder & Finch: 安德咨询
Bluefen Labs: 蓝沼实验室
Brackwater Marine: 碧海船务
Cobalt Orchard: 青柯果园
Copperleaf Studio: 铜叶工作室
Dunmarrow Books: 敦文书店
Eastlight Dental: 东明口腔
Fernhollow Farms: 蕨谷农场
Glasswing Media: 琉翼传媒
Harrowgate Legal: 恒嘉律师事务所
Ironbark Cycles: 铁木单车
Juniper Freight: 杜松物流
Kelpwood: 海林科技
Larkmoor Bakery: 云岭烘焙
Mossgate Energy: 苔原能源
Nettlefield: 禾田实业
Oakhaven Clinic: 橡湾诊所
Pinewhistle Games: 松哨游戏
Quillmere Press: 羽墨出版社
Redfern Optics: 红蕨眼镜
Saltmarsh Tea Company: 盐泽茶业
Thistledown: 蓟云商贸
Umberline Design: 赭线设计
Vellacourt Hotels: 维兰酒店
Wrenfield School: 文峰学校
Yarrowby: 雅若集团
Wake up: 起床
Gym: 健身
School run: 送孩子上学
Stand-up: 站会
Medication: 吃药
Walk the dog: 遛狗
Lunch: 午饭
Yoga: 瑜伽
Piano practice: 练钢琴
Water plants: 浇花
Night shift: 夜班
Bins out: 倒垃圾
Study: 学习
Swim: 游泳
Nap: 午睡
Bedtime: 睡觉
Commute: 通勤
Feed the cat: 喂猫
Laundry: 洗衣服
Choir: 合唱团
Stretch: 拉伸
Bake bread: 烤面包
Team call: 团队电话会
Vitamins: 维生素
Language lesson: 外语课
Farmers market: 赶早市
Football: 踢足球
Journal: 写日记
Meditate: 冥想
Pack lunch: 准备便当
Early train: 早班火车
Dentist: 看牙医
Recycling: 废品回收
Book club: 读书会
Evening run: 夜跑
Pottery class: 陶艺课
Accra: 阿克拉
Amsterdam: 阿姆斯特丹
Anchorage: 安克雷奇
Athens: 雅典
Auckland: 奥克兰
Bangkok: 曼谷
Beijing: 北京
Berlin: 柏林
Bogota: 波哥大
Buenos Aires: 布宜诺斯艾利斯
Cairo: 开罗
Cape Town: 开普敦
Chicago: 芝加哥
Denver: 丹佛
Dhaka: 达卡
Dubai: 迪拜
Dublin: 都柏林
Helsinki: 赫尔辛基
Hong Kong: 香港
Honolulu: 檀香山
Istanbul: 伊斯坦布尔
Jakarta: 雅加达
Karachi: 卡拉奇
Kathmandu: 加德满都
Kuala Lumpur: 吉隆坡
Lagos: 拉各斯
Lima: 利马
Lisbon: 里斯本
London: 伦敦
Los Angeles: 洛杉矶
Madrid: 马德里
Manila: 马尼拉
Mexico City: 墨西哥城
Mumbai: 孟买
Nairobi: 内罗毕
New Delhi: 新德里
New York: 纽约
Oslo: 奥斯陆
Paris: 巴黎
Perth: 珀斯
Reykjavik: 雷克雅未克
Rio de Janeiro: 里约热内卢
Rome: 罗马
San Francisco: 旧金山
Santiago: 圣地亚哥
Seoul: 首尔
Singapore: 新加坡
Sydney: 悉尼
Tokyo: 东京
Toronto: 多伦多
Vancouver: 温哥华
Vienna: 维也纳
Warsaw: 华沙
Zurich: 苏黎世
Amber Bells: 琥珀铃
Aurora: 极光
Birch: 白桦
Breeze: 微风
Cascade: 飞瀑
Copper Chime: 铜风铃
Daybreak: 破晓
Dewdrop: 露珠
Ember: 余烬
Fern: 青蕨
Glass Harp: 玻璃琴
Harbor: 港湾
Juniper: 杜松
Lantern: 灯笼
Marimba: 马林巴
Meadow: 草甸
Orbit: 星轨
Pebble: 鹅卵石
Ripple: 涟漪
Solstice: 夏至
Tide Pool: 潮汐
Willow: 垂柳
15 seconds: 15秒
30 seconds: 30秒
40 seconds: 40秒
1 minute: 1分钟
2 minutes: 2分钟
4 minutes: 4分钟
5 minutes: 5分钟
10 minutes: 10分钟
15 minutes: 15分钟
30 minutes: 30分钟
Attic Studio: 阁楼工作室
Birchwood 5G: 桦林5G
Blue Door Cafe: 蓝门咖啡
Campus North: 北校区
Cedar House: 雪松居
City Library: 市图书馆
Corner Bakery: 街角面包房
Depot Staff: 仓库员工
Flat 4B: 4B公寓
Garden Shed: 花园小屋
Harbor Hostel: 海港青旅
Hilltop: 山顶人家
Lakeside Guest: 湖畔访客
Loft 22: 22号复式
Maple Court: 枫林苑
Mill Lane: 磨坊巷
Moonbeam: 月光小筑
Old Forge: 老铁铺
Orchard View: 果园雅居
Pier Nine: 九号码头
Quarry Office: 采石场办公室
Riverside: 河畔之家
Rooftop Lab: 天台实验室
Station Lounge: 车站贵宾室
Sunroom: 阳光房
Tea House: 清心茶馆
Upstairs: 楼上
Workshop: 工作坊
Work phone: 工作手机
Pocket Lab: 口袋实验室
Kitchen: 厨房
Spare handset: 备用手机
Field unit 7: 外勤7号
Travel phone: 旅行手机
Blue Aster: 蓝色Aster
Demo 12: 演示机12
Front desk: 前台
Studio: 工作室
Night shift phone: 夜班手机
Test bench 3: 测试台3
Backup: 备份
Little Brick: 小砖头
Van 2: 货车2号
Family phone: 家庭手机
Workshop mobile: 车间手机
Loaner 5: 借用机5
Garden line: 花园专线
On call: 值班机
Red Fox: 红狐
Reception 1: 接待处1
Daily driver: 主力机
Old Faithful: 老伙计
Bankline: 银线银行
Bookmoth: 书虫阅读
Cabhop: 跳跳打车
Cartwheel Market: 车轮集市
Chessnut Club: 栗子棋社
Cloudcast: 云播天气
Dailyfold: 每日折页
Dishdash: 飞碟外卖
Fitloop: 环动健身
Flickerbox: 闪影视频
Gridlock: 方格解谜
Homeglow: 暖家智能
Inkpad: 墨垫笔记
Jetlark: 云雀旅行
Kettle Recipes: 小壶菜谱
Lingoleaf: 叶语外语
Mailwren: 鹪鹩邮箱
Nestegg: 金蛋理财
Parcelpal: 包裹伙伴
Podpond: 池塘播客
Quizling: 答题精灵
Railbird: 铁鸟出行
Snapfern: 蕨影相机
Sleepwell Sounds: 好眠之声
Tunewick: 烛音音乐
Trailmark: 足迹地图
Vaultkey: 密钥保险箱
Wordwhirl: 旋风单词
On my way: 我在路上了
See you at six: 六点见
Thanks a lot: 非常感谢
Running ten minutes late: 我会晚到十分钟
Sounds good to me: 我觉得可以
Call me when you land: 落地后给我打电话
I will bring dessert: 我带甜点过去
Can we move it to Friday?: 能改到周五吗？
Happy birthday!: 生日快乐！
Just got home: 刚到家
Yes please: 好的，麻烦了
No worries: 没关系
Meet me at the station: 车站见
The keys are under the mat: 钥匙在地垫下面
Good luck today: 祝你今天顺利
Lunch is on me: 午饭我请
Let me check first: 我先确认一下
I am outside: 我在外面
Sorry, I missed your call: 抱歉，没接到你的电话
Same place as last time: 还是上次那个地方
Count me in: 算我一个
Maybe next week: 要不下周吧
Do we need milk?: 要买牛奶吗？
Safe travels: 一路平安
That works: 这样可以
Send me the address: 把地址发给我
Almost done: 快好了
Table for four is booked: 订好了四人桌
Talk tomorrow: 明天再聊
What time does it start?: 几点开始？
Got it, thank you: 收到，谢谢
Do not wait up: 别等我了，先睡吧
The train is delayed: 火车晚点了
Bring a jacket: 记得带件外套
Congratulations: 恭喜恭喜
I left it on your desk: 我放你桌上了
Are we still on for tonight?: 今晚还照常吗？
Yes, 7 at the usual place: 对，7点老地方
Perfect, see you there: 太好了，到时见
Did the parcel arrive?: 包裹到了吗？
This morning, thanks: 今天早上到的，谢谢
Could you water the plants this weekend?: 这周末能帮我浇一下花吗？
I found your scarf in my car: 你的围巾落在我车上了
Oh good, I looked everywhere: 太好了，我到处找呢
I can drop it off on Sunday: 我周日给你送过去
How did the interview go?: 面试怎么样？
Really well, I think. They will call next week: 感觉挺好的，他们下周会来电话
The meeting moved to room 4: 会议改到4号会议室了
Any plans for the long weekend?: 小长假有什么安排？
Thinking of a hike if it stays dry: 不下雨的话想去爬山
Let me know, I might join: 定了告诉我，我可能也去
Do you still have my drill?: 我的电钻还在你那儿吗？
Guilty. I will bring it round: 还真在，我给你送过去
Tickets go on sale at noon: 门票中午开售
Setting a reminder now: 我这就设个提醒
Get two if you can: 可以的话买两张
Dinner was lovely, thank you: 晚饭很好吃，谢谢你
Is the bakery open on Mondays?: 那家面包店周一开门吗？
Only until two: 只开到两点
Practice is cancelled, the pitch is flooded: 训练取消了，球场积水
Again?: 又取消？
Third time this month: 这个月第三次了
I sent you the photos from the trip: 旅行的照片发给你了
They look great: 拍得真好
Can you pick up some bread on the way?: 路上能顺便买点面包吗？
The plumber can come on Thursday: 水管工周四能来
Morning or afternoon?: 上午还是下午？
Between 8 and 10: 8点到10点之间
Have you read the last chapter yet?: 最后一章你看了吗？
No spoilers please: 别剧透啊
