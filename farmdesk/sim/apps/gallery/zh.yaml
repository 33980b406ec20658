Select some pictures first: 请先选择照片
Added to {album}: 已加入“{album}”
Moved to the bin: 已移到回收站
There is already an album with that name: 已有同名相册
Enter a name: 请输入名称
Gallery: 图库
In Gallery, delete the album {album}: 在图库中删除相册“{album}”
The bin is empty: 回收站是空的
In Gallery's bin, delete {titles} forever: 在图库的回收站中彻底删除“{titles}”
Empty the bin in Gallery: 清空图库的回收站
In Gallery, move {titles} to the bin: 在图库中把“{titles}”移到回收站
In Gallery, take {titles} out of my favourites: 在图库中取消收藏“{titles}”
In Gallery, make {titles} a favourite: 在图库中收藏“{titles}”
Give the picture a title: 请输入照片标题
In Gallery, add {titles} to the album {album}: 在图库中把“{titles}”加入相册“{album}”
Pictures: 照片
Albums: 相册
Favourites: 收藏
Favourite: 收藏
Add to album: 加入相册
"{n} pictures": "{n} 张照片"
"{n} selected": 已选 {n} 项
No pictures here: 这里没有照片
Select: 选择
Unfavourite: 取消收藏
Delete album: 删除相册
Take out: 移出相册
Restore: 恢复
Delete forever: 彻底删除
Bin: 回收站
Empty bin: 清空
Places: 地点
Titles, places and captions: 搜索标题、地点或说明
New album: 新建相册
Details: 详情
Previous picture: 上一张
Next picture: 下一张
Taken: 拍摄时间
Place: 地点
Caption: 说明
File: 文件
Size: 大小
Resolution: 分辨率
Title: 标题
Edit picture: 编辑照片
Album name: 相册名称
Create: 创建
"{count} can be restored from the bin.": "{count}可从回收站恢复。"
Move to the bin?: 移到回收站？
Move to bin: 移到回收站
"{count} will be gone for good.": "{count}删除后无法恢复。"
Delete forever?: 彻底删除？
The pictures in {name} stay in your gallery.: “{name}”中的照片仍会保留在图库中。
Delete this album?: 删除此相册？
Holidays: 假期
Nature: 自然
Good food: 美食
Pets: 萌宠
Gull Bay: 海鸥湾
Low tide: 退潮
White sail: 白帆
Fish stew: 海鲜煲
Palm shade: 椰影
Beach selfie: 海边自拍
Mount Harrow: 苍岭
The summit: 山顶
Snow line: 雪线
Edelweiss: 雪绒花
Hut supper: 山屋晚饭
Ridge path: 山脊小路
Port Alden: 临港
Skyline: 天际线
Rooftops: 屋顶
Ramen: 拉面
The harbour: 港口
Night lights: 夜景
Rose Garden: 玫瑰园
First bloom: 初开
Peonies: 芍药
Border bed: 花境
In the sun: 阳光下
Fruit tart: 水果挞
Linden Park: 椴树公园
Biscuit: 饼干
Ball game: 玩球
Daisies: 雏菊
Muddy paws: 泥爪子
Far hills: 远山
Coral Key: 珊瑚岛
Lagoon: 潟湖
Sandbar: 沙洲
Mango bowl: 芒果捞
Hibiscus: 扶桑花
Calm water: 风平浪静
Pine Valley: 松谷
Morning mist: 晨雾
Tall pines: 松林
Trail buddy: 同行小伙伴
Camp chili: 营地炖菜
Last light: 余晖
Old Town: 老城区
Hotel view: 酒店窗外
Dumplings: 饺子
Tall towers: 高楼
Our guide: 导游
Street snack: 街头小吃
Clover Farm: 苜蓿农场
Pepper: 胡椒
Wild meadow: 野花地
Farm salad: 农家沙拉
New friend: 新朋友
Green fields: 田野
Lake Merrow: 镜湖
Regatta: 帆船赛
Far shore: 对岸
Picnic plate: 野餐拼盘
Lilies: 百合
Ripples: 涟漪
Eastgate: 东门
Rush hour: 晚高峰
Curry night: 咖喱之夜
New offices: 新写字楼
New haircut: 新发型
Cafe mascot: 店宠
Fox Ridge: 狐狸岭
Three peaks: 三座峰
Lookout: 观景台
Heather: 石楠
Made it: 登顶留念
Trail lunch: 山路午餐
Shell Beach: 贝壳滩
Early swim: 晨泳
Sea breeze: 海风
Paella: 海鲜饭
Sandy nose: 沙鼻子
Blue hour: 蓝调时刻
Kingsbridge: 王桥
City dawn: 城市黎明
Pizza: 比萨
Lit windows: 万家灯火
Flower stall: 花摊
Risotto: 烩饭
Best of the year: 年度精选
To print: 待冲印
For Grandma: 给外婆看
Wallpapers: 壁纸
Postcards: 明信片
Memories: 回忆
Slideshow: 幻灯片
Contest: 参赛作品
Scrapbook: 剪贴簿
Keepers: 珍藏
Worth the early start: 早起也值了
We must go back: 一定要再来
Best day of the trip: 旅途中最棒的一天
Frame this one: 这张要裱起来
Just before the rain: 下雨之前
Never forget this: 永远记得这一刻
Pure luck: 纯属运气
One for the wall: 挂墙上正好
Date: 日期
Favourites in the album: 相册中收藏的张数
Pictures moved: 移走的张数
For the web: 网页用图
Thumbnail: 缩略图
Low quality: 低画质
Quick snap: 随手拍
Email copy: 邮件用图
