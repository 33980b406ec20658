Write a title or some text first: 请先输入标题或内容
There is already a folder with that name: 已有同名文件夹
Enter a name: 请输入名称
Note moved to the bin: 笔记已移到回收站
Notes: 笔记
In Notes, unpin “{title}”: 在笔记中取消置顶“{title}”
In Notes, pin “{title}”: 在笔记中置顶“{title}”
In Notes, move “{title}” to the bin: 在笔记中把“{title}”移到回收站
In Notes, tick off {value} in “{title}”: 在笔记“{title}”中勾选{value}
In Notes, untick {value} in “{title}”: 在笔记“{title}”中取消勾选{value}
In Notes, remove {value} from the list “{title}”: 在笔记中把{value}从清单“{title}”里删掉
Type an item first: 请先输入条目
In Notes, move “{title}” to the folder {value}: 在笔记中把“{title}”移到“{value}”文件夹
In Notes, take “{title}” out of its folder: 在笔记中把“{title}”设为未分类
In Notes, create a folder named “{name}”: 在笔记中新建名为“{name}”的文件夹
In Notes, restore “{title}” from the bin: 在笔记中从回收站恢复“{title}”
Untitled: 无标题
+ {n} more: 还有 {n} 项
Pinned: 已置顶
Others: 其他
Default: 默认
Red: 红色
Orange: 橙色
Yellow: 黄色
Green: 绿色
Blue: 蓝色
Purple: 紫色
Notes that you add appear here: 添加的笔记会显示在这里
Search your notes: 搜索笔记
All: 全部
New checklist: 新建清单
Folders: 文件夹
Bin: 回收站
New note: 新建笔记
Text notes: 文字笔记
Checklists: 清单
No matching notes: 没有找到相关笔记
Pin: 置顶
Add: 添加
List item: 添加条目
"{n} ticked items": 已完成 {n} 项
No folder: 未分类
Edited {date}, {time}: 编辑于 {date} {time}
Colour: 颜色
Copy text: 复制文字
One item on each line: 每行一项
Note: 内容
Title: 标题
Checklist: 清单
Text note: 文字笔记
Move to folder: 移动到文件夹
Rename: 重命名
"{n} notes": "{n} 条笔记"
New folder: 新建文件夹
Rename folder: 重命名文件夹
Folder name: 文件夹名称
The notes in {name} are kept, with no folder.: “{name}”中的笔记会保留，并变为未分类。
Delete this folder?: 删除此文件夹？
Empty bin: 清空
No notes in the bin: 回收站中没有笔记
Restore: 恢复
Delete forever: 彻底删除
"{title} cannot be brought back.": “{title}”删除后无法恢复。
Delete forever?: 彻底删除？
Every note in the bin will be deleted forever.: 回收站中的所有笔记都将被彻底删除。
Empty the bin?: 清空回收站？
"Number 114, by the showers.\nPadlock code {fact}": "114 号柜，在淋浴间旁边。\n挂锁密码 {fact}"
"Frame size 54.\nLock combination {fact}\nTyres take 65 psi.": "车架 54 码。\n车锁密码 {fact}\n胎压 4.5 巴。"
"Second left after the bridge, house 27.\nKey box code {fact}": "过桥后第二个路口左转，27 号。\n钥匙盒密码 {fact}"
"Floor 3, past the lifts.\nDoor code {fact}\nSign the sheet.": "三楼，电梯往里走。\n门禁密码 {fact}\n记得登记。"
"Corner shop, shelf 12.\nPickup code {fact}": "小区驿站 12 号货架。\n取件码 {fact}"
"Fixed the boiler last time. Mornings only.\nPhone {fact}": "上次修过热水器，只有上午有空。\n电话 {fact}"
"Takes adult beginners.\nPhone {fact}": "可以教零基础的成年人。\n电话 {fact}"
"Needs 3 days' notice.\nPhone {fact}": "要提前 3 天预订。\n电话 {fact}"
"Pier 4, no cars.\nLeaves at {fact}": "4 号码头，不能带车。\n{fact} 开船"
"Stop outside the library.\nLeaves at {fact}": "在图书馆门口上车。\n{fact} 发车"
"Meet at gate 2.\nLeaves at {fact}": "在 2 号门集合。\n{fact} 发车"
"Three seats, green velvet.\n{fact} with delivery": "三人位，墨绿色绒面。\n含运费 {fact}"
"Hall and stairs, 2 coats.\n{fact} in all": "门厅和楼梯，刷 2 遍。\n一共 {fact}"
"Front brakes and oil.\n{fact} with labour": "换前刹车片和机油。\n含工时费 {fact}"
Lent to {fact}, with the long bits.: 借给了{fact}，长钻头也一起。
Lent to {fact}. One peg was already bent.: 借给了{fact}。有根地钉本来就是弯的。
Lent to {fact}, without the remote.: 借给了{fact}，没带遥控器。
200 g flour, 2 eggs, 300 ml milk. Rest the batter for half an hour.: 面粉 200 克，鸡蛋 2 个，牛奶 300 毫升。面糊静置半小时。
"Bedroom 120 × 140\nKitchen 90 × 110": "卧室 120 × 140\n厨房 90 × 110"
Fewer meetings. Write decisions down. Ship smaller changes.: 少开会，结论要记下来，每次改动小一点。
Open with the customer's story, then three numbers, then the demo.: 先讲客户的故事，再讲三个数据，最后演示。
A pottery class, wool socks, the big atlas.: 陶艺体验课、羊毛袜、大开本地图册。
Overheard: 随手记
Blue door, upstairs. Ask for the cardamom bun.: 蓝色的门，在二楼。一定要点肉桂卷。
Running plan: 跑步计划
Plant care: 养花心得
Story idea: 故事构思
Home: 家庭
Work: 工作
Travel: 旅行
Personal: 个人
Gym locker: 健身房储物柜
padlock code: 挂锁密码
Bike: 自行车
lock combination: 车锁密码
Lake cabin: 湖边民宿
key box code: 钥匙盒密码
Store room: 公司库房
door code: 门禁密码
Parcel pickup: 取快递
pickup code: 取件码
Plumber: 水管师傅
phone number: 电话号码
Piano tutor: 钢琴老师
Caterer: 订餐公司
Island ferry: 海岛轮渡
departure: 出发时间
Airport shuttle: 机场大巴
Offsite coach: 团建班车
Sofa quote: 沙发报价
quoted price: 报价
Painter quote: 刷墙报价
Car repair quote: 修车报价
Power drill: 电钻
borrower: 借用人
Tent: 帐篷
Projector: 投影仪
Pancakes: 松饼做法
Window sizes: 窗户尺寸
Team retro: 项目复盘
Talk outline: 演讲提纲
Gift ideas: 礼物灵感
A tidy desk is just a full drawer.: 桌面整洁，是因为抽屉塞满了。
Harbour cafe: 港口咖啡馆
Two easy runs and one long one each week.: 每周两次慢跑，一次长距离。
Fern likes shade. Cactus once a month.: 蕨类喜阴，仙人掌一个月浇一次。
A lighthouse keeper who is afraid of the dark.: 一个怕黑的灯塔看守人。
Groceries: 买菜清单
Milk: 牛奶
Eggs: 鸡蛋
Bread: 面包
Tomatoes: 西红柿
Rice: 大米
Apples: 苹果
Yogurt: 酸奶
Spinach: 菠菜
Garlic: 大蒜
Honey: 蜂蜜
Tofu: 豆腐
Lemons: 柠檬
Packing list: 行李清单
Passport: 护照
Charger: 充电器
Sunscreen: 防晒霜
Raincoat: 雨衣
Toothbrush: 牙刷
Earplugs: 耳塞
Swimsuit: 泳衣
Sandals: 凉鞋
Camera: 相机
Water bottle: 水杯
Hardware store: 五金店
Light bulbs: 灯泡
Batteries: 电池
Sandpaper: 砂纸
Wall hooks: 挂钩
Wood glue: 木工胶
Duct tape: 胶带
Screws: 螺丝
Paintbrush: 油漆刷
Fuses: 保险丝
Office supplies: 办公用品
Stapler: 订书机
Envelopes: 信封
Markers: 白板笔
Toner: 硒鼓
Scissors: 剪刀
Binders: 文件夹册
Paper clips: 回形针
Notepads: 记事本
Labels: 标签纸
Party shopping: 聚会采购
Balloons: 气球
Candles: 蜡烛
Napkins: 餐巾纸
Ice: 冰块
Lemonade: 柠檬汽水
Crisps: 薯片
Paper cups: 纸杯
Cake: 蛋糕
Streamers: 彩带
Reminder to self: 给自己的提醒
Weekend: 周末安排
Loose ends: 待办杂事
Before Friday: 周五之前
Small jobs: 零碎小事
Next week: 下周
Do not forget: 别忘了
Errands: 跑腿事项
Return the library books: 去图书馆还书
Book the window cleaner: 预约擦窗
Ask about the spare key: 问一下备用钥匙
Renew the parking permit: 续办停车证
Defrost the freezer: 给冰箱除霜
Order more coffee: 再买些咖啡
Pump up the tyres: 给轮胎打气
Post the birthday card: 寄生日贺卡
Matches: 火柴
String: 绳子
Soap: 肥皂
Tissues: 纸巾
Rubber gloves: 橡胶手套
Bin bags: 垃圾袋
Plasters: 创可贴
Torch: 手电筒
Sponges: 海绵
Mints: 薄荷糖
Archive: 归档
Someday: 以后再说
Reference: 资料
Hobbies: 爱好
Urgent: 紧急
Shared: 共享
Ideas: 灵感
Keep handy: 常用
"Please add these two:": 请加上这两样：
"And delete this one from the list:": 再把这一项从清单里删掉：
Code: 号码
All updated: 都改好了
List is ready: 清单弄好了
Sorted now: 已经搞定
Changes made: 已经修改
Difference in price: 差价
Phone number: 电话号码
Items deleted: 删除的条目数
Foil: 锡纸
Pencils: 铅笔
Shoelaces: 鞋带
Tea bags: 茶包
Vinegar: 醋
Clothes pegs: 晾衣夹
Umbrella: 雨伞
Stamps: 邮票
Chalk: 粉笔
Ribbon: 丝带
Toothpicks: 牙签
Comb: 梳子
