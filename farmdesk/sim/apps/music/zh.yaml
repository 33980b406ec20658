Tunewave: 声浪音乐
Home: 首页
Library: 音乐库
Premium: 会员
'{n} song': '{n}首歌'
'{n} songs': '{n}首歌'
Show all: 查看全部
'{n} plays': 播放{n}次
Liked: 已喜欢
Downloaded: 已下载
Pause: 暂停
Play: 播放
Shuffle: 随机播放
Now playing: 正在播放
Like: 喜欢
Made for you: 为你打造
New releases: 新碟上架
Popular artists: 热门歌手
Albums you may like: 猜你喜欢
Songs: 歌曲
Artists: 歌手
Albums: 专辑
Playlists: 歌单
Recently added: 最近添加
Alphabetical: 按名称
Most songs: 歌曲最多
Good morning: 早上好
Good afternoon: 下午好
Good evening: 晚上好
Recently played: 最近播放
Settings: 设置
Liked Songs: 我喜欢的音乐
Songs, artists or albums: 搜索歌曲、歌手或专辑
Browse all: 浏览全部
Top songs: 热门歌曲
Artist: 歌手
Album: 专辑
Playlist: 歌单
Recent searches: 最近搜索
No results: 没有找到相关内容
Downloads: 下载管理
Your Library: 我的音乐库
New playlist: 新建歌单
Sort by: 排序方式
Download: 下载
Save to library: 收藏到音乐库
Following: 已关注
Follow: 关注
From {city}. Making music since {year}.: 来自{city}，{year}年出道。
'{n} monthly listeners': 每月{n}位听众
Popular: 热门
About: 简介
Public: 公开
Private: 私密
Playlist options: 歌单选项
Add songs: 添加歌曲
No downloads yet: 还没有下载的歌曲
Remove all: 全部移除
Repeat off: 不循环
Repeat all: 列表循环
Repeat one: 单曲循环
Position: 播放进度
Previous: 上一首
Next: 下一首
Sleep timer: 定时关闭
Queue: 播放队列
Move up: 上移
Move down: 下移
Next in queue: 队列中的歌曲
Up next: 接下来播放
Clear queue: 清空队列
Timer off: 不开启
Stop audio in: 定时停止播放
Clear my queue in Tunewave: 清空声浪音乐的播放队列
Set Tunewave's sleep timer to {time}: 把声浪音乐的定时关闭设为{time}
Name and details: 名称和简介
Edit song order: 调整歌曲顺序
Delete playlist: 删除歌单
Playlist name: 歌单名称
Create: 创建
You already have a playlist with that name: 已有同名歌单
Give the playlist a name: 请输入歌单名称
Description: 简介
Anyone can find it: 所有人都能搜到
No songs yet: 还没有歌曲
Search for songs to add: 搜索要添加的歌曲
From your Liked Songs: 来自我喜欢的音乐
Add to playlist: 添加到歌单
Delete playlist?: 删除歌单？
“{name}” will be gone for good.: “{name}”删除后无法恢复。
In Tunewave, create a playlist named “{name}”: 在声浪音乐中新建名为“{name}”的歌单
In Tunewave, delete my playlist “{name}”: 在声浪音乐中删除我的歌单“{name}”
Add to Liked Songs: 添加到我喜欢的音乐
Remove from Liked Songs: 取消喜欢
Remove from this playlist: 从此歌单中移除
Add to queue: 加入播放队列
Remove download: 删除下载
Go to album: 查看专辑
Go to artist: 查看歌手
Song details: 歌曲详情
Genre: 流派
Released: 发行年份
Length: 时长
Plays: 播放次数
'{what} will no longer play offline.': '{what}将无法离线播放。'
Remove all downloads?: 移除全部下载？
Downloads need Premium: 开通会员后才能下载
Already in the queue: 已在播放队列中
Added to Liked Songs: 已添加到我喜欢的音乐
Removed from Liked Songs: 已取消喜欢
Added to queue: 已加入播放队列
Download removed: 已删除下载
In Tunewave, like the song “{title}” by {artist}: 在声浪音乐中把{artist}的《{title}》标为喜欢
In Tunewave, remove “{title}” from my Liked Songs: 在声浪音乐中取消喜欢《{title}》
In Tunewave, add “{title}” by {artist} to the queue: 在声浪音乐中把{artist}的《{title}》加入播放队列
'{price} a month': '{price}/月'
'{price} a year': '{price}/年'
It costs too much: 价格太贵
I do not use it enough: 用得不多
I am switching to another app: 改用其他应用
I have technical problems: 遇到技术问题
Card ending {digits}: 尾号{digits}的银行卡
'{n} account': '{n}个账号'
'{n} accounts': '{n}个账号'
Premium {name}: '{name}会员'
Renews on {date}: '{date}自动续费'
Ends on {date}: '{date}到期'
Tunewave Free: 声浪音乐免费版
Go Premium for downloads, lossless sound and no ads.: 开通会员，畅享下载、无损音质和免广告。
Receipts: 支付记录
Cancel Premium: 取消自动续费
Keep Premium: 恢复自动续费
Other plans: 其他套餐
Pick your plan: 选择套餐
Billing: 付费周期
Pay with: 支付方式
Promo code: 优惠码
Discount: 优惠
Total today: 本次应付
Buy now: 立即开通
'{total} will be charged to the card ending {digits}. Then {price} until you cancel.': 将从尾号{digits}的银行卡扣款{total}，之后按{price}自动续费，可随时取消。
Confirm your purchase: 确认购买
Pay: 支付
Welcome to Premium: 会员已开通
You paid {total}: 已支付{total}
No payments yet: 暂无支付记录
Continue: 继续
Why are you leaving?: 请告诉我们取消的原因
You keep Premium until {date}, and are not charged again.: 会员权益保留至{date}，之后不再扣费。
Cancel Premium?: 取消自动续费？
Yes, cancel: 确认取消
That promo code is not valid: 优惠码无效
Choose a reason: 请选择原因
Low: 流畅
Normal: 标准
High: 高品质
Lossless: 无损
Automatic: 自动
'Off': 关闭
3 seconds: 3秒
6 seconds: 6秒
12 seconds: 12秒
Flat: 原声
Bass boost: 低音增强
Treble boost: 高音增强
Vocals: 人声
Audio quality: 音质
Wi-Fi streaming: WLAN播放音质
Mobile streaming: 移动网络播放音质
Download quality: 下载音质
Download on mobile data: 使用移动网络下载
Playback: 播放
Crossfade: 淡入淡出
Equalizer: 均衡器
Autoplay: 自动续播
Normalize volume: 音量均衡
Privacy: 隐私
Private session: 私密收听
In Tunewave's settings, set {name} to {value}: 在声浪音乐的设置中，把“{name}”设为“{value}”
Lossless sound needs Premium: 无损音质为会员专享
New releases are here: 新歌上线啦
Hear what came out this week: 来听听本周的新歌
Your mixes have been refreshed: 你的专属歌单已更新
Press play on something new: 听点不一样的吧
Song title: 歌名
Song titles: 歌名
Last day of Premium: 会员到期日
More listeners: 听众更多的歌手
Songs left: 剩余歌曲数
Amount paid: 实付金额
You have to hear this: 这首歌你一定要听
'I have had this on repeat all week, and I think that it is just your kind of thing:': 这首歌我已经单曲循环整整一个星期了，我觉得你肯定也会喜欢：
'For the drive, play this first:': 路上先放这首：
'And then this one:': 然后放这首：
Premium for less: 会员限时优惠
'Your music deserves better sound and no ads. Enter this code at the checkout:': 好音乐值得更好的音质，也不该被广告打断。结账时输入优惠码：
Pop: 流行
Rock: 摇滚
Hip-Hop: 说唱
Electronic: 电子
Jazz: 爵士
Folk: 民谣
Soul: 灵魂乐
Classical: 古典
Mira Solen: 苏米拉
Stockholm: 斯德哥尔摩
Juno Park: 朴知诺
Seoul: 首尔
The Rust Foxes: 锈狐乐队
Manchester: 曼彻斯特
Velvet Quarry: 丝绒矿场
Seattle: 西雅图
Kojo Verse: 阿科
Accra: 阿克拉
Lady Cipher: 密语小姐
Atlanta: 亚特兰大
Neon Tundra: 霓虹苔原
Reykjavik: 雷克雅未克
Pixel Moth: 像素飞蛾
Berlin: 柏林
Otis Vane Trio: 范恩三重奏
Chicago: 芝加哥
Nina Calloway: 柯妮娜
Montreal: 蒙特利尔
Wren & Willow: 鹪鹩与柳
Galway: 戈尔韦
Caleb Marsh: 马凯乐
Nashville: 纳什维尔
Della Monroe: 孟黛拉
Detroit: 底特律
The Night Owls: 夜猫子合唱团
Memphis: 孟菲斯
Ilya Brandt: 白伊利
Vienna: 维也纳
Aster Quartet: 紫菀四重奏
Prague: 布拉格
Glass Summer: 玻璃夏天
Afterglow Diary: 余晖日记
Candy Weather: 甜甜的天气
Iron Orchard: 铁果园
Louder Than Rain: 比雨更响
Fault Lines: 断层线
Corner Store Poems: 街角诗集
Long Game: 长线
Plain Text: 明文
Polar Circuit: 极地回路
Thaw Cycle: 解冻周期
Lamplight Loops: 灯下循环
Blue Hour Sessions: 蓝调时刻
Brass Tacks: 黄铜图钉
Satin Letters: 缎面情书
Hedgerow Songs: 树篱之歌
Salt Meadow: 盐草甸
Porch Light: 门廊的灯
Honey and Thunder: 蜜与雷
Second Wind: 重整旗鼓
Late Shift Love: 夜班情歌
Winter Preludes: 冬日前奏曲
Rooms for Piano: 钢琴的房间
Four Rivers: 四条河
Paper Crowns: 纸皇冠
Sugar Static: 糖果电波
Call It Even: 两不相欠
Pool Lights: 泳池灯光
August Again: 又是八月
Tangerine Sky: 橘色天空
Last Bus Out: 末班车
Polaroid Heart: 拍立得之心
Say It Twice: 再说一遍
Silver Shoes: 银色舞鞋
Stay Till Five: 留到五点
Bubble Wrap: 泡泡纸
Rooftop Radio: 天台电台
Cherry Soda: 樱桃汽水
Blink Twice: 眨两下眼
Daydream Express: 白日梦快车
Gravel Road: 碎石路
Burn the Maps: 烧掉地图
Wolves at Dawn: 黎明的狼
Broken Amplifier: 坏掉的音箱
Thunder Debt: 雷声的债
Matchstick City: 火柴城
Kick the Door: 破门而入
Black Ice: 黑冰
Engine Song: 引擎之歌
No Brakes: 没有刹车
Landslide Hymn: 滑坡赞歌
Copper Veins: 铜色血脉
Hollow Hill: 空心山
Dynamite Waltz: 炸药圆舞曲
Dust Choir: 尘埃合唱
Small Change: 零钱
Ninth Floor: 九楼
Fresh Laces: 新鞋带
Rent Day: 交租日
Mama's Kitchen: 妈妈的厨房
Chess in the Park: 公园棋局
Overtime Flow: 加时赛
Gold Tooth: 金牙
Block Party: 街区派对
Victory Lap: 胜利巡游
Read the Room: 察言观色
Queen's Gambit Blues: 弃兵布鲁斯
Loose Lips: 口风
Top Shelf: 顶层货架
Mic Check: 试麦
Aurora Protocol: 极光协议
Ice Pixel: 冰像素
Midnight Sun Drive: 极昼兜风
Permafrost: 永冻层
Signal Lost: 信号丢失
Whiteout: 白茫茫
Meltwater: 融水
Blue Voltage: 蓝色电压
Glacier Disco: 冰川迪斯科
Low Orbit: 近地轨道
Soft Reboot: 温柔重启
Flicker State: 闪烁状态
Dial Tone Dreams: 拨号音之梦
Night Tram: 夜行电车
Wing Dust: 翅上的粉
Basement Sunrise: 地下室日出
Smoke Rings: 烟圈
Take the Stairs: 走楼梯
Two Olives: 两颗橄榄
Rain on Fifth: 第五街的雨
Closing Time Waltz: 打烊圆舞曲
Walking Home: 散步回家
Crooked Tie: 歪领带
Sunday Brushes: 周日的鼓刷
Minor Detour: 小调绕行
Nightcap: 睡前一杯
Moon Over Mercer: 长街月色
Slow Elevator: 慢电梯
Lipstick Note: 口红便条
Autumn Owes Me: 秋天欠我的
Table for One: 一人的餐桌
Blackberry Lane: 黑莓小路
The Ferryman: 摆渡人
Wool and Smoke: 羊毛与炊烟
Harvest Letter: 秋收来信
Little Sparrow: 小麻雀
Low Tide Lullaby: 退潮摇篮曲
Stone Cottage: 石头小屋
North Wind Reel: 北风舞曲
Empty Nets: 空网
Lantern Walk: 提灯夜行
Old Dog: 老狗
County Line: 县界
Tin Roof: 铁皮屋顶
Father's Coat: 父亲的外套
River Knows: 河都知道
Hold Steady: 稳稳地爱
Sweet Trouble: 甜蜜的麻烦
Church Shoes: 礼拜天的鞋
Mercy Street: 慈悲街
Good Ache: 心甘情愿
Rise Easy: 从容起身
Velvet Rope: 丝绒围栏
Warm Side: 暖的那一边
Tell the Neighbors: 告诉邻居
Amber Eyes: 琥珀色的眼睛
Diner Booth: 餐馆卡座
Slow Burn: 慢慢燃烧
Jukebox Prayer: 点唱机的祈祷
Three A.M. Train: 凌晨三点的火车
Leave the Lamp On: 留一盏灯
First Snow: 初雪
Frozen Fountain: 结冰的喷泉
Candle Study: 烛光练习曲
Skaters at Dusk: 黄昏的滑冰者
January Nocturne: 一月夜曲
The Attic: 阁楼
Morning Window: 晨窗
Long Corridor: 长廊
Nursery Clock: 儿童房的钟
Garden Door: 花园门
Spring Source: 源泉
The Rapids: 急流
Under the Bridges: 桥下
Wide Water: 阔水
Estuary: 入海口
Fresh Finds: 新歌速递
The songs that everyone is talking about: 大家都在听的歌
Deep Focus: 深度专注
Quiet music for long tasks: 安静的音乐，陪你长时间工作
Power Hour: 能量一小时
Loud, fast and good for one more rep: 够响够快，再来一组
Slow Sunday: 慵懒周日
Coffee, blankets and no plans: 咖啡、毯子，没有安排
After Dark: 入夜之后
For the long way home: 献给回家的长路
Open Road: 一路向前
Windows down, volume up: 摇下车窗，调大音量
Morning run: 晨跑
Road trip: 自驾游
Dinner party: 晚餐聚会
Rainy days: 下雨天
Study time: 学习时间
Kitchen dancing: 厨房蹦迪
Wind down: 睡前放松
Old favorites: 百听不厌
Commute: 通勤路上
Beach day: 海边的一天
Leg day: 练腿日
Cleaning up: 大扫除
Summer nights: 夏夜
Campfire: 篝火旁
Late shift: 上夜班
Good mood: 好心情
Long flight: 长途飞行
Garden party: 花园派对
Snow day: 下雪天
Friday feeling: 周五的心情
Bike ride: 骑行
Quiet hours: 安静时光
Picnic tunes: 野餐歌单
Throwbacks: 怀旧金曲
Individual: 个人版
Cancel anytime: 可随时取消
Duo: 双人版
For two under one roof: 适合同住的两个人
Family: 家庭版
With parental controls: 含家长控制
