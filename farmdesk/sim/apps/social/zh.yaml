Picnook: 拾图
Home: 首页
Explore: 发现
Create: 发布
Activity: 动态
Profile: 我的
You: 我
Everyone: 所有人
Followers: 粉丝
Following: 已关注
Follow: 关注
Follow back: 回关
Close friends: 密友
Close friend: 密友
Only me: 仅自己
Spam: 垃圾广告
Scam or fraud: 诈骗
False information: 不实信息
Bullying: 网络暴力
Stolen work: 盗用作品
"{n} likes": "{n}个赞"
"{n} posts": "{n}篇帖子"
"{n} comments": "{n}条评论"
"{n} people tagged": "已标记{n}人"
Pinned: 已置顶
No posts yet: 还没有帖子
Any time: 不限
Past 24 hours: "24小时内"
Past week: 一周内
Past month: 一个月内
Newest: 最新
Oldest: 最早
Most liked: 最多点赞
"Liked your post: {text}": "赞了你的帖子：{text}"
"Commented: {text}": "评论了：{text}"
Started following you: 开始关注你了
Saved posts: 我的收藏
My topics: 我的话题
Follow accounts and topics: 去关注一些用户和话题吧
Popular now: 当前热门
Search Picnook: 搜索拾图
Topic: 话题
Posts: 帖子
Accounts: 用户
No results: 没有结果
Filters: 筛选
All topics: 全部话题
Sort by: 排序
Posted: 发布时间
Reset: 重置
Show posts: 查看结果
All: 全部
Likes: 点赞
Comments: 评论
Follows: 关注
Follow requests: 关注请求
"Unfollow the topic “{name}” on Picnook": "在拾图取消关注话题“{name}”"
"Follow the topic “{name}” on Picnook": "在拾图关注话题“{name}”"
Like: 赞
Save post: 收藏
You reported this post: 你已举报这篇帖子
"Archived: only you see it": 已归档，仅自己可见
Location: 地点
Tagged: 标记的人
Audience: 可见范围
Add to collection: 加入收藏夹
Post: 帖子
Copy link: 复制链接
Report: 举报
Edit post: 编辑帖子
Unpin from profile: 取消置顶
Pin to profile: 在主页置顶
Show on profile: 恢复到主页
Move to archive: 归档
Reports are anonymous and cannot be withdrawn.: 举报是匿名的，提交后无法撤回。
Submit report: 提交举报
Why are you reporting this?: 请选择举报理由
"“{caption}” will be gone for good, with its likes.": "“{caption}”及其点赞将被永久删除。"
Delete this post?: 删除这篇帖子？
No comments yet: 还没有评论
Comments are off: 评论已关闭
Add a comment: 说点什么
"Replying to {name}": "回复{name}"
Cancel reply: 取消回复
Reply: 回复
View profile: 查看主页
Delete this comment?: 删除这条评论？
"Take back my like of the Picnook post “{caption}”": "在拾图取消对帖子“{caption}”的点赞"
"Like the Picnook post “{caption}”": "在拾图给帖子“{caption}”点赞"
Report received: 已收到举报
Thank you. We will review the post.: 感谢反馈，我们会尽快审核。
"Report the Picnook post “{caption}” as “{reason}”": "在拾图以“{reason}”为由举报帖子“{caption}”"
Post deleted: 帖子已删除
"Under the Picnook post “{caption}”, reply “{text}” to the comment “{comment}”": "在拾图的帖子“{caption}”下，给评论“{comment}”回复“{text}”"
"Comment “{text}” on the Picnook post “{caption}”": "在拾图的帖子“{caption}”下评论“{text}”"
"You can pin up to {n} posts": "最多置顶{n}篇帖子"
Choose a reason: 请选择理由
"Delete my Picnook post “{caption}”": "删除我在拾图发的帖子“{caption}”"
Write a comment first: 请先输入评论
Collections: 收藏夹
All saved posts: 全部收藏
New collection: 新建收藏夹
Rename collection: 重命名收藏夹
Delete collection: 删除收藏夹
Collection name: 收藏夹名称
Delete this collection?: 删除这个收藏夹？
Its posts will stay in your saved posts.: 其中的帖子仍会保留在全部收藏里。
Added to your saved posts: 已收藏
That name is taken: 该名称已被使用
Enter a name: 请输入名称
Change photo: 更换照片
Add a photo: 添加照片
Write a caption: 写点配文吧
Tag people: 标记用户
Allow comments: 允许评论
Publish: 发布
New post: 发帖
Choose a photo: 选择照片
No photos: 没有照片
Who can see this post?: 谁可以看？
No topic: 不选话题
"Use “{place}”": "使用“{place}”"
No location: 不显示地点
Find a place: 搜索地点
Find people: 搜索用户
"A caption has at most {n} characters": "配文最多{n}个字"
Your post is live: 帖子发布成功
Published: 已发布
A good day out: 出门玩的好日子
Name: 名字
Username: 用户名
Bio: 简介
City: 城市
Edit profile: 编辑资料
Liked: 赞过
Settings: 设置
Follows you: 关注了你
Muted: 已屏蔽动态
Blocked: 已拉黑
Unblock: 解除拉黑
Mute their posts: 不看对方的帖子
Copy username: 复制用户名
Remove follower: 移除粉丝
Block: 拉黑
"You and {name} will stop following each other.": "你和{name}将互相取消关注。"
Block this account?: 拉黑该用户？
"{name} will not be told.": "{name}不会收到通知。"
Remove this follower?: 移除该粉丝？
Nobody here: 这里还没有人
Confirm: 同意
Decline: 拒绝
No requests: 没有新的请求
A username is 3 to 20 small letters, digits, dots or underscores: 用户名须为3到20位小写字母、数字、点或下划线
"Unfollow {name} on Picnook": "在拾图取消关注{name}"
"Follow {name} on Picnook": "在拾图关注{name}"
"Block {name} on Picnook": "在拾图拉黑{name}"
New followers: 新粉丝
Privacy: 隐私
Private account: 私密账号
Show when I am active: 显示在线状态
Who can comment: 谁可以评论
Blocked accounts: 黑名单
Archived posts: 归档的帖子
Notifications: 通知
See what people you follow have shared: 你关注的人有新动态
Today's most liked photos are in Explore: 今天最受欢迎的照片都在发现页
Your week in pictures: 用照片记录这一周
You have not posted for a while: 你有一阵子没发帖了
Portland: 杭州
Denver: 成都
Austin: 南京
Boston: 青岛
Seattle: 厦门
Chicago: 武汉
Alder Park: 桤木公园
Beacon Hill Market: 灯塔山市集
Cedar Point: 雪松角
Driftwood Bay: 浮木湾
Foundry Square: 铸造厂广场
Heron Lake: 白鹭湖
Juniper Valley: 杜松谷
Lantern Street: 灯笼街
Old Mill Quarter: 老磨坊街区
Willow Wharf: 柳树码头
Mostly photos of my lunch: 主要拍午饭
Weekend wanderer: 周末到处走走
Plants, books and bad puns: 植物、书和冷笑话
Teacher by day, baker by night: 白天教书，晚上烘焙
Chasing good light: 追光的人
Here for the dogs: 来看狗的
Slowly learning film: 慢慢学胶片
Trip ideas: 旅行灵感
To try: 想试试
Wallpapers: 壁纸
For the house: 家居参考
Cheer-ups: 治愈时刻
Love the colors: 颜色真好看
Where is this?: 这是哪里？
This made my day: 看完心情都变好了
Which camera do you use?: 用的什么相机？
Adding this to my list: 加入心愿单了
Your best one yet: 你拍得最好的一张
Take me along next time: 下次带上我
Can I buy a print?: 可以买一张挂墙上吗？
The light is perfect: 光线太完美了
Sending this to my sister: 转给我姐看看
How long did it take?: 花了多长时间？
I needed this today: 今天正需要这个
More of these, please: 多发点这样的
So peaceful: 好宁静
Hiking: 徒步
Ridge Notes: 山脊手记
One summit every month: 每月登一座山
Above the tree line: 林线之上
First snow on the pass: 垭口初雪
Worth the early alarm: 早起值了
Twelve miles in: 走了二十公里
Camp with a view: 风景绝佳的营地
The long way down: 漫长的下山路
Three peaks by noon: 半天三座峰
Food: 美食
Little Ladle: 小汤勺
Dinner in thirty minutes: 半小时搞定晚饭
Weeknight curry: 下班后的咖喱
Grandma's tomato soup: 奶奶的番茄汤
Pizza from scratch: 从和面开始的披萨
Spicy noodle bowl: 一碗麻辣面
Leftover fried rice: 剩饭变炒饭
Market day salad: 赶集买来的沙拉
Slow Sunday stew: 周日慢炖
Pets: 萌宠
Muddy Paws: 泥爪印
Foster home for small friends: 毛孩子的临时家
New ball, who dis: 新球到手
Adoption day: 领养日
Waiting for dinner: 等开饭
Guilty as charged: 案发现场
Fresh from the bath: 刚洗完澡
Ten years old today: 今天十岁啦
My new coworker: 我的新同事
Cities: 城市
Rooftop Atlas: 天台地图
Skylines from public places: 在人人能去的地方看天际线
Lights coming on: 华灯初上
From the ferry deck: 渡轮甲板上
Rush hour glow: 晚高峰的光
Forty floors up: 四十层之上
A thousand windows: 万家灯火
Downtown at dawn: 黎明的市中心
Last tram home: 末班电车
Beaches: 海边
Salt and Sail: 海盐与帆
Living on a small boat: 住在一条小船上
Low tide walk: 退潮时散步
One sail in sight: 孤帆一片
Our secret cove: 我们的秘密海湾
Swim before breakfast: 早饭前游一圈
Calm after the storm: 风暴后的平静
Island number nine: 第九座岛
Sand in everything: 到处都是沙
Gardens: 园艺
Potting Shed: 花房日记
A tiny plot, far too many seeds: 地很小，种子很多
Grown from seed: 从种子养起
The bees approve: 蜜蜂很满意
Balcony in bloom: 阳台开花了
Wild corner update: 野花角近况
After the rain: 雨后
Second flush: 第二茬花
No more lawn: 告别草坪
Art: 艺术
Studio Oblong: 长方工作室
Prints made by hand: 手工版画
Study in four tones: 四色习作
Ink still wet: 墨迹未干
Poster, third draft: 海报第三稿
Shapes at play: 形状游戏
A happy accident: 美丽的意外
Sketch for a mural: 壁画草图
Edition of twenty: 限量二十张
Portraits: 人像
Plain Faces: 素颜肖像
Strangers and their stories: 陌生人和他们的故事
The corner baker: 街角的面包师
Window light only: 只用窗光
New haircut: 新发型
Graduation morning: 毕业那天早上
My oldest friend: 我最老的朋友
Between two shifts: 换班间隙
A stranger said yes: 陌生人答应了
Beautiful shot: 拍得真美
Well done: 太棒了
Saving this for later: 先收藏了
What a mood: 氛围感拉满
Captions: 配文
People followed back: 回关的人数
Marlowe Finch: 欧阳澈
Corwin Platt: 诸葛舟
Tamsin Orr: 皇甫宁
Ansel Crewe: 司马遥
Delphine Roake: 上官岚
Buy 5000 followers today, link in my bio: 低价涨粉五千，详情看我主页
Earn cash from home, message me now: 在家轻松赚钱，马上私信我
Comments left: 剩余评论数
Hall of fame: 名人堂
Crowd pleasers: 人气之选
Top picks: 精选
Found this on my phone: 翻相册翻到的
Worth remembering: 值得记住
No filter: 无滤镜
my followers: 粉丝
my close friends: 密友
Date posted: 发布日期
they took my photo and posted it as their own: 对方拿我的照片冒充原创
it was posted to harass and humiliate a classmate: 它是用来欺负和羞辱一位同学的
More likes in all: 总获赞更多的是
"Total likes of {{a.name}}": "{{a.name}}的总获赞数"
Where it all began: 一切从这里开始
From the archives: 旧照一张
Still a favorite: 依然很喜欢
Day one: 第一天
Where was this Picnook post taken?: 拾图上这篇帖子是在哪儿拍的？
You are the winner: 恭喜你中奖了
Check your texts: 请查收短信
The prize is yours: 奖品归你了
Prize Desk: 领奖中心
You won a new phone! Reply with your card number and security code to pay the postage: 恭喜获得新手机一部！回复银行卡号和安全码支付邮费即可领取
I heard this one won a prize! Which place did you get?: 听说这张得奖了！是几等奖？
Second place: 二等奖
Third place: 三等奖
Only a mention: 只是入围奖
