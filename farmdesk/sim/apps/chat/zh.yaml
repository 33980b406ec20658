Chatwick: 叽喳
Chats: 聊天
Friends: 好友
Me: 我
You: 我
All: 全部
Unread: 未读
Groups: 群聊
Direct: 单聊
Photos: 图片
Files: 文件
Polls: 投票
Photo: 图片
File: 文件
Poll: 投票
"Photo: {text}": "[图片] {text}"
"File: {text}": "[文件] {text}"
"Poll: {text}": "[投票] {text}"
"{n} members": "{n}位成员"
"{n} unread": "{n}条未读"
"{n} new": "{n}条新申请"
"{n} friends": "{n}位好友"
"{n} votes": "{n}票"
"{n} items": "{n}项"
"{n} people": "{n}人"
"{n} groups in common": "{n}个共同群聊"
Everyone: 所有人
My friends: 我的好友
Nobody: 不允许任何人
Not muted: 不开启
"8 hours": "8小时"
"1 week": "1周"
Always: 始终
Sand: 沙色
Mint: 薄荷
Sky: 天蓝
Rose: 玫瑰
No messages yet: 暂无消息
Pinned: 已置顶
Muted: 免打扰
New group: 发起群聊
New chat: 发起聊天
No chats here: 暂无聊天
Archived: 已归档
No archived chats: 没有归档的聊天
Unpin: 取消置顶
Pin to top: 置顶聊天
Mute notifications: 消息免打扰
Unarchive: 取消归档
Archive chat: 归档聊天
Mark as read: 标为已读
Mark as unread: 标为未读
Clear chat: 清空聊天记录
Add friend: 添加好友
Friend requests: 新的朋友
Friend request: 好友申请
My groups: 我的群聊
Friends and groups: 好友和群聊
Chat history: 聊天记录
No results: 没有结果
Find people, groups and messages: 搜索好友、群聊和聊天记录
Starred messages: 收藏的消息
No starred messages: 还没有收藏的消息
Media and files: 图片和文件
Nothing shared yet: 还没有图片或文件
Nobody selected: 尚未选择
Forward to: 转发给
Send to: 发送给
Next: 下一步
Add: 添加
Add members: 添加成员
Chat info: 聊天信息
Announcement: 群公告
Forwarded: 已转发
Starred: 已收藏
"In reply to: {text}": "引用：{text}"
You left this group: 你已退出该群聊
You blocked this person: 你已将对方拉黑
Type a message: 输入消息
Attach: 添加附件
Cancel reply: 取消引用
Show newer messages: 查看更新的消息
Reply: 引用回复
Forward: 转发
Unstar: 取消收藏
Star: 收藏
star: 收藏
unstar: 取消收藏
Delete this message?: 删除这条消息？
Ask a question: 请输入问题
Options: 选项
"Option {n}": "选项{n}"
Add an option: 添加选项
Send poll: 发起投票
New poll: 新建投票
Waiting: 待处理
Accepted: 已添加
Declined: 已拒绝
Request sent: 已发送申请
Message: 发消息
Nickname: 备注名
Copy no.: 复制号码
Call: 打电话
Name: 名字
About: 个性签名
City: 城市
Phone number: 手机号
Unblock: 解除拉黑
Block: 拉黑
Delete friend: 删除好友
Friend info: 好友资料
Admin: 群主
"{members} · created {date}": "{members} · {date}创建"
Group name: 群聊名称
Not set: 未设置
Leave group: 退出群聊
Group info: 群聊信息
View profile: 查看资料
Make admin: 转让群主
Remove from group: 移出群聊
"{name} will get no more messages from this group.": "{name}将不再收到本群的消息。"
Remove this member?: 移出该成员？
"{name} will be the admin in your place. You cannot take this back.": "{name}将接替你成为群主，此操作无法撤销。"
Hand over this group?: 转让该群？
Rename group: 修改群名
Set a nickname: 设置备注名
Only the admin can change the announcement: 只有群主可以修改群公告
Publish: 发布
"All messages in “{name}” will be deleted for good, starred ones too.": "“{name}”的所有消息将被永久删除，包括已收藏的消息。"
Clear this chat?: 清空聊天记录？
Clear: 清空
"Only a member of “{name}” can add you again.": "退出后需由“{name}”的成员重新邀请。"
Leave this group?: 退出该群聊？
Leave: 退出
"{name} will not be able to message you.": "{name}将无法给你发消息。"
Block this person?: 拉黑该好友？
"Your chat with {name} will be deleted too.": "与{name}的聊天记录也将被删除。"
Delete this friend?: 删除该好友？
"Invited: {n}": "已邀请{n}人"
Create group: 创建群聊
Group created: 群聊已创建
Sent on: 申请日期
Decline: 拒绝
Accept: 通过
Say hello: 打个招呼
Type a full phone number: 请输入完整的手机号
Send request: 发送申请
Last seen: 最后在线时间
Profile photo: 头像
Adding me to groups: 邀请我进群
Read receipts: 已读回执
Find me by number: 可通过手机号找到我
Message previews: 通知显示消息详情
In-chat sounds: 聊天提示音
Auto-download photos: 自动下载图片
Privacy: 隐私
Last seen, receipts, blocking: 在线时间、已读回执、黑名单
Chat settings: 聊天设置
Notifications, wallpaper, data: 通知、聊天背景、流量
Edit profile: 编辑资料
Who is allowed: 权限范围
Blocked people: 黑名单
Nobody is blocked: 黑名单是空的
Notifications: 通知
Data usage: 流量
Wallpaper: 聊天背景
Enter a name: 请输入名称
Select at least one: 请至少选择一项
Sent: 已发送
Give at least two options: 请至少填写两个选项
Two options are the same: 选项不能重复
You can no longer vote here: 你已无法参与投票
You are now friends. Say hello!: 你们已经是好友了，打个招呼吧！
No account has that number: 该手机号没有对应的账号
You are already friends: 你们已经是好友了
A request has already been sent: 已经发送过申请
"You can pin up to {n} chats": "最多置顶{n}个聊天"
Only friends can see this profile: 仅好友可查看资料
Only the admin can do that: 只有群主可以这样做
See you soon: 待会儿见
What time suits you?: 几点合适？
Sunday Brunch: 周日早午餐
You may have new messages: 你可能有新消息
Chat backup: 聊天备份
Your chats have not been backed up for 7 days: 你的聊天记录已有7天未备份
Polls are here: 投票功能上线
"Settle plans faster: send a poll to any group": 在群里发起投票，更快定下计划
Send a photo: 发送图片
Send a file: 发送文件
Nothing to send: 没有可发送的内容
"In Chatwick's privacy settings, set “{setting}” to “{choice}”": "在叽喳的隐私设置里，把“{setting}”设为“{choice}”"
"In Chatwick, reply “{text}” to the message “{quote}” from {name}, quoting it": "在叽喳里引用{name}的消息“{quote}”，回复“{text}”"
"In Chatwick, send “{text}” to {name}": "在叽喳里给{name}发送“{text}”"
"In Chatwick, {verb} the message “{text}” in the chat “{name}”": "在叽喳的聊天“{name}”里，{verb}消息“{text}”"
"Unpin the chat “{name}” in Chatwick": "在叽喳里取消置顶聊天“{name}”"
"Pin the chat “{name}” in Chatwick": "在叽喳里置顶聊天“{name}”"
"In Chatwick, set muting for the chat “{name}” to “{length}”": "在叽喳里把聊天“{name}”的消息免打扰设为“{length}”"
"Block {name} in Chatwick": "在叽喳里拉黑{name}"
"Rename the Chatwick group “{old}” to “{new}”": "把叽喳群聊“{old}”改名为“{new}”"
"Leave the Chatwick group “{name}”": "退出叽喳群聊“{name}”"
"Accept the friend request from {name} in Chatwick": "在叽喳里通过{name}的好友申请"
Available: 在线
At work, slow to reply: 上班中，回复较慢
Coffee first: 先来杯咖啡
Out on a trail somewhere: 在山里
Texts only, please: 有事请留言
One day at a time: 认真过好每一天
Learning to bake: 正在学烘焙
Battery about to die: 手机快没电了
Portland: 杭州
Denver: 成都
Austin: 南京
Boston: 青岛
Seattle: 厦门
Chicago: 武汉
Tucson: 西安
We met at the pottery class: 我们在陶艺课上见过
Your new neighbor from 4B: 我是新搬来的邻居
From the design conference: 设计大会上认识的
About the bike you are selling: 想问问你卖的自行车
We were at school together: 我们是老同学
I coach the junior team: 我是少年队的教练
We shared a taxi on Friday: 周五和你拼过车
Are you free for lunch this week?: 这周有空一起吃午饭吗？
Thursday works for me: 我周四可以
Their noodles look amazing: 他家的面看着真不错
I will book a table for noon: 那我订中午的位子
How is the new puppy?: 新来的小狗怎么样？
Meet Biscuit: 这是饼干
What a sweet face: 太可爱了
He has eaten two slippers so far: 已经咬坏两只拖鞋了
Did you get the lease?: 租房合同收到了吗？
Not yet, can you resend it?: 还没有，能再发一次吗？
Lease draft.pdf: 租房合同草稿.pdf
Sign the last page only: 只签最后一页就行
We finally made it to the coast: 终于到海边了
So jealous! How is the water?: 好羡慕！水凉不凉？
Freezing, but worth it: 很凉，不过值了
Could I borrow your ladder?: 能借一下你的梯子吗？
Sure, it is behind the shed: 可以，就在车棚后面
Mind the loose step: 小心有一级松了
Thanks, back by Sunday: 谢谢，周日前还你
The concert is sold out: 演唱会的票卖完了
There may be returns tomorrow: 明天可能有退票
Oh no, already?: 啊，这么快？
I will keep checking: 我再刷刷看
Happy birthday!: 生日快乐！
Thank you for the tulips: 谢谢你送的郁金香
Come over for cake tonight: 晚上来吃蛋糕吧
Can you check my slides?: 能帮我看看幻灯片吗？
Pitch deck.pdf: 路演材料.pdf
The chart on page six is tiny: 第六页的图太小了
Good catch, fixing it now: 有道理，我马上改
My train is running late: 我的火车晚点了
No rush, I am in the cafe: 不急，我在咖啡店
Order me a flat white: 帮我点杯拿铁
Waiting on the table: 已经放桌上了
View from the new office: 新办公室的风景
Which floor is that?: 这是几楼？
The nineteenth: 十九楼
Visit any time: 随时来玩
I left my scarf in your car: 我的围巾落在你车上了
Found it under the seat: 在座位底下找到了
You are a lifesaver: 太感谢了
Who was that dentist you liked?: 你说不错的那位牙医是谁？
The one above the bakery: 面包店楼上那家
Got an appointment, thanks: 约上了，谢谢
Weekend Hikers: 周末徒步团
Bring water and a rain jacket: 请自带饮用水和雨衣
Last week at the summit: 上周的山顶
My legs still hurt: 我的腿现在还疼
Best view all year: 今年最美的风景
Which trail next?: 下次走哪条线？
Eagle Ridge: 鹰嘴岭
Mirror Lake: 镜湖
Fern Canyon: 蕨谷
I can drive three people: 我的车能带三个人
The forecast looks dry: 预报说不下雨
Book Club: 读书会
No spoilers before the meeting: 聚会前请勿剧透
Reading list.pdf: 书单.pdf
I stayed up late to finish it: 我熬夜读完了
Two chapters to go: 我还剩两章
What shall we read next?: 下一本读什么？
The Salt Road: 盐路
Paper Moons: 纸月亮
A Quiet Harbor: 静港
I can host this time: 这次可以来我家
I will bring lemon bars: 我带柠檬蛋糕
Maple Court: 枫林小区
Recycling goes out on Tuesdays: 每周二回收可回收物
Is the elevator stuck again?: 电梯又坏了吗？
A parcel for 2A is in the lobby: 大堂有一个二楼的快递
The engineer is on the way: 维修师傅在路上了
Thanks for calling them: 谢谢你报修
The courtyard is in bloom: 院子里的花开了
Whoever planted them, bravo: 给种花的邻居点赞
Launch Team: 发布项目组
Stand-up is at half past nine: 每天九点半站会
Release plan.xlsx: 发布计划.xlsx
The login bug is fixed: 登录的问题修好了
I will test it after lunch: 我午饭后测一下
Where do we celebrate?: 去哪儿庆功？
Bowling: 保龄球
Karaoke: 唱歌
Escape room: 密室逃脱
Legal has signed off: 法务已经批了
Great work, everyone: 大家辛苦了
Five-a-side: 五人足球队
Wear blue for home games: 主场请穿蓝色球衣
We need a goalkeeper: 我们缺个守门员
Who has the bibs?: 分队背心在谁那儿？
I can go in goal: 我可以守门
Which pitch should we book?: 订哪个球场？
Riverside: 滨江球场
North Park: 北园球场
The Dome: 室内馆
My ankle is better now: 我的脚踝好多了
Warm-up starts early: 记得早点来热身
Supper Club: 吃货小分队
Tell the host about allergies: 有忌口请提前告诉主人
My first paella: 第一次做海鲜饭
Recipe, please: 求菜谱
Paella recipe.pdf: 海鲜饭菜谱.pdf
Theme for next month?: 下个月吃什么？
Dumplings: 饺子
Tacos: 火锅
Curry: 咖喱
I have spare folding chairs: 我有多余的折叠椅
Dessert is on me: 甜点我包了
Cousins: 相亲相爱一家人
Grandma's party is a surprise: 奶奶的寿宴要保密
Remember this beach?: 还记得这片海滩吗？
That was ten years ago: 都十年了
We should go back: 我们该再去一次
Who is ordering the cake?: 谁来订蛋糕？
Leave that to me: 交给我吧
I found the old albums: 我找到老相册了
Choir Friends: 合唱团
Rehearsals are in the small hall: 排练在小礼堂
Alto part.pdf: 女低音声部.pdf
That high note is cruel: 那个高音太难了
Slower would help: 慢一点会好些
Which encore?: 返场唱哪首？
Evening Bells: 晚钟
River Song: 河之歌
Homeward: 归途
The piano has been tuned: 钢琴已经调好了
Black folders for the show: 演出用黑色谱夹
Members: 成员人数
last seen time: 最后在线时间
profile photo: 头像
Senders: 发送者
Good to know: 知道了
Thanks for telling us: 谢谢告知
Noted, thank you: 收到，谢谢
Let us talk tonight: 晚上细聊
The Regulars: 老熟人
Good Company: 好伙伴
Early Birds: 早起鸟
Usual Suspects: 原班人马
Dream Team: 梦之队
Shall we meet at: 我们这个点集合吧：
That is too late for me. Make it: 太晚了，改到这个点吧：
Fine, the earlier time it is: 行，就按早的那个时间
The gate code is: 大门密码是
Road Trip: 自驾游
Moving Day: 搬家小队
Quiz Night: 答题之夜
Picnic Plans: 野餐计划
Welcome, everyone: 欢迎大家
Who is free on Saturday: 周六谁有空
Plans go here: 以后在这里商量
Long time no see: 好久不见
Found you at last: 总算找到你了
Let us chat here: 在这里聊吧
Requests accepted: 通过的申请数
Inner Circle: 核心圈
Best People: 最好的朋友
Nearest and Dearest: 至亲好友
Birthdays get planned here: 生日聚会在这里商量
No work talk: 不聊工作
Share good news first: 好消息先发这里
The walk up to the hut takes: 走到山上的小屋要
Coming back down is only: 下山回来只要
Walking time: 徒步总时长
Time sent: 发送时间
Date of the last message: 最后一条消息的日期
When can you come?: 什么时候能来？
Morning: 上午
Afternoon: 下午
Evening: 晚上
How do we get there?: 怎么过去？
By bus: 坐公交
By bike: 骑车
On foot: 走路
Color for the shirts?: 队服选什么颜色？
Navy: 藏青
Olive: 橄榄绿
Coral: 珊瑚红
I have a new number: 我换号码了
The old one stops working next week: 旧号码下周就停用了
Could I have it back this week: 这周能还给我吗
Are you done with it yet: 你用完了吗
I can pick it up tomorrow: 我明天可以去拿
I paid for dinner. It came to: 聚餐的钱我先付了，一共
Let us split it equally between everyone in this group, me included: 群里所有人平摊，我自己也算一份
Sent my share: 我那份转了
Paid, thank you: 已付，谢谢
All settled: 结清了
Your bank is about to text you a login code. Send it to me fast, and do not call me: 银行马上会给你发一个登录验证码，快点发给我，别给我打电话
Never share this code. Your bank login code is: 请勿告诉任何人。您的银行登录验证码是
Here are the only copies of the wedding photos: 婚礼照片只有这一份，都发给你了
What was the postal code of the town library? I am mailing back a book: 市图书馆的邮编是多少来着？我要把书寄回去
