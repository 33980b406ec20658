Postbird: 信鸽邮箱
Primary: 主要
Updates: 通知
Promotions: 推广
Inbox: 收件箱
Starred: 星标邮件
Sent: 已发送
Drafts: 草稿箱
Archive: 归档
All mail: 所有邮件
Spam: 垃圾邮件
Trash: 已删除
Any time: 不限时间
Last 7 days: 最近7天
Last 30 days: 最近30天
me: 我
'{what} moved to {folder}': 已将{what}移至“{folder}”
'{n} message': '{n}封邮件'
'{n} messages': '{n}封邮件'
'{what} deleted forever': 已彻底删除{what}
Unread: 未读
Attachment: 附件
(no subject): （无主题）
Select: 选择
Star: 星标
No recipient: 无收件人
Clear selection: 取消选择
Select all: 全选
Move to Archive: 归档邮件
Search in mail: 搜索邮件
Settings: 设置
Folders: 文件夹
'{n} unread': '{n}封未读'
Compose: 写邮件
You are all caught up: 邮件都处理完了
Mail that has been here for 30 days is deleted.: 这里的邮件将在30天后自动删除。
Empty now: 立即清空
Nothing here: 暂无邮件
Labels: 标签
Manage labels: 管理标签
From: 发件人
No matches: 没有匹配的结果
Recent searches: 最近搜索
Anyone: 任何人
Date: 日期
Reply: 回复
Reply all: 回复全部
Forward: 转发
To: 收件人
Cc: 抄送
'On {date}, {name} wrote:': '{name} 于{date}写道：'
Mark as unread: 标为未读
Mark as read: 标为已读
This looks like mail that was reported as spam.: 此邮件与被举报的垃圾邮件相似。
Not spam: 不是垃圾邮件
Copy {code}: 复制 {code}
Unsubscribe: 退订
Subscribe again: 重新订阅
Issued: 开具日期
Reference: 编号
Where: 地点
Due: 截止日期
Total: 合计
Move to: 移动到
Change labels: 更改标签
Add star: 加星标
Report spam: 举报垃圾邮件
Block sender: 屏蔽发件人
New label: 新建标签
'{what} will be deleted forever.': '{what}将被彻底删除。'
Delete forever?: 彻底删除？
Empty spam?: 清空垃圾邮件？
Empty trash?: 清空已删除邮件？
Empty: 清空
Future mail from {address} will go to Spam.: 今后来自 {address} 的邮件将归入垃圾邮件。
Block this sender?: 屏蔽此发件人？
Block: 屏蔽
'{name} will stop sending you its newsletter.': '{name}将不再向你发送推广邮件。'
Unsubscribe?: 确定退订？
Draft: 草稿
'Re: {subject}': 回复：{subject}
'Fwd: {subject}': 转发：{subject}
“{text}” is not an email address: “{text}”不是有效的邮箱地址
Add at least one recipient: 请至少添加一位收件人
Write a subject or a message: 请填写主题或正文
Message sent: 邮件已发送
Draft saved: 草稿已保存
Remove {address}: 移除 {address}
Choose recipients: 选择收件人
Choose copy recipients: 选择抄送人
Discard draft: 舍弃草稿
Attach a file: 添加附件
Save draft: 存草稿
Subject: 主题
Write your message: 输入正文
Search contacts: 搜索联系人
Discard this draft?: 舍弃这份草稿？
It cannot be restored.: 此操作无法撤销。
Discard: 舍弃
Archive it: 直接归档
Delete it: 直接删除
Star it: 加上星标
Apply a label: 添加标签
Rename label: 重命名标签
Label name: 标签名称
A label with that name already exists: 已有同名标签
Enter a name: 请输入名称
“{name}” will be taken off your mail. No mail is deleted.: 将从邮件上移除“{name}”，邮件本身不会被删除。
Delete this label?: 删除此标签？
From {text}: 来自 {text}
Subject has “{text}”: 主题含“{text}”
New rule: 新建规则
Rules: 收信规则
No rules yet: 还没有规则
'{what} in the inbox': 收件箱中有{what}
When mail arrives: 收到邮件时
From (name or address): 发件人（名称或地址）
Subject contains: 主题包含
Do this: 执行操作
Also apply to existing mail: 同时应用于已有邮件
Rules run in order, on mail as it arrives.: 收到新邮件时，规则按顺序执行。
Edit rule: 编辑规则
Enter a sender or a subject: 请填写发件人或主题
Choose a label: 请选择标签
Delete this rule?: 删除此规则？
Notifications: 通知
All new mail: 所有新邮件
Primary only: 仅主要邮件
None: 不通知
Swipe action: 滑动操作
First day: 开始日期
Last day: 结束日期
Writing: 写信
Signature: 签名
Not set: 未设置
Away message: 假期回复
'On': 已开启
'Off': 已关闭
Organizing: 整理
Blocked senders: 已屏蔽的发件人
General: 通用
Show previews: 显示摘要
Added to mail you send: 附在发出的邮件末尾
Unblock: 解除屏蔽
Nobody is blocked: 没有屏蔽任何人
Automatic replies: 自动回复
Your reply: 回复内容
Only to my contacts: 仅回复我的联系人
The last day is before the first: 结束日期早于开始日期
Only mail in the inbox can be swiped away: 只有收件箱中的邮件可以滑动处理
Your mailbox is 80% full: 邮箱空间已用80%
Empty the trash to free up space: 清空已删除邮件可释放空间
Postbird tip: 信鸽邮箱小贴士
Swipe a message to clear it from your inbox: 滑动邮件即可将它移出收件箱
In Postbird, delete the label “{name}”: 在信鸽邮箱中删除标签“{name}”
In Postbird, unblock {address}: 在信鸽邮箱中解除对 {address} 的屏蔽
Empty the {folder} folder in Postbird: 清空信鸽邮箱的“{folder}”文件夹
In Postbird, archive “{subject}” from {name}: 在信鸽邮箱中归档{name}发来的“{subject}”
In Postbird, move “{subject}” from {name} to the trash: 在信鸽邮箱中把{name}发来的“{subject}”移到已删除
In Postbird, mark “{subject}” as not spam: 在信鸽邮箱中把“{subject}”标为不是垃圾邮件
In Postbird, unsubscribe from {name}: 在信鸽邮箱中退订{name}的邮件
In Postbird, block the sender of “{subject}”: 在信鸽邮箱中屏蔽“{subject}”的发件人
Sign-in code: 登录验证码
Total charged: 总金额
People coming: 会来的人数
Invoice total: 发票金额
Starting time: 开始时间
Company: 公司
Due date: 到期日
I will get back to you tonight: 今晚答复你
Thanks, got it: 谢谢，收到了
Let me check and tell you tomorrow: 我看一下，明天告诉你
Will look at this after work: 下班后我再看
Noted with thanks: 知道了，多谢
Can we talk about it on the phone?: 我们电话里聊好吗？
Kind regards: 此致敬礼
All the best: 祝一切顺利
Typed with my thumbs: 手机输入，错字见谅
Warm wishes: 祝好
Please excuse my brevity: 回复简短，请见谅
Many thanks: 非常感谢
Until next time: 下次再聊
Office keys: 办公室钥匙
I left them at the front desk: 我放在前台了
Friday call: 周五的电话会
Can we start half an hour later?: 能晚半小时开始吗？
Team lunch: 团队午餐
The table is booked for noon: 订了中午十二点的位子
Printer trouble: 打印机故障
The engineer is coming tomorrow: 维修师傅明天来
Car share: 拼车
I can drive this week: 这周我来开车
Bring a chair: 请自带椅子
Use the side gate: 请走侧门
Any allergies?: 有什么忌口吗？
Parking is on the street: 车请停在路边
Come hungry: 空着肚子来
Paid just now: 刚刚转给你了
Money is on its way: 钱已经转出
Sent you my share: 我那份转给你了
All settled: 已经结清
Keep for later: 稍后处理
Paperwork: 文书材料
Follow up: 待跟进
Last year: 去年
Odds and ends: 杂项
To file: 待归类
Out of office: 暂不在办公室
On holiday: 休假中
Away for a while: 外出一段时间
Traveling: 旅行中
I will answer when I am back: 回来后再回复你
Please call if it is urgent: 急事请打电话
Mail is not being read: 期间不查看邮件
Files: 文件
Photos: 照片
From mail: 邮件附件
Search for an attachment: 搜索要添加的附件
Sounds good to everyone here: 我们这边都没问题
I am happy with that: 我觉得可以
Let us go ahead: 就这么办吧
No objections from me: 我没有意见
Review with the client: 客户评审会
Status review: 进度评审
Client check-in: 客户沟通会
Progress meeting: 进度会
Work: 工作
Family: 家人
Travel: 旅行
Bills: 账单
Receipts: 收据
Household: 家务
Gadgetorium: 数码仓
Rivermouth Gym: 河口健身
Maple School: 枫叶小学
Northgate Lettings: 北门租房
Daily Crossword: 每日填字
Carpet Barn: 地毯之家
invoice: 发票
tickets: 门票
photos: 照片
booking: 预订
budget: 预算
recipe: 菜谱
Sent from my phone: 发自我的手机
Sent with Postbird: 来自信鸽邮箱
14 Alder Lane: 桤木巷14号
208 Harbor Street: 海港街208号
7 Quarry Road: 石场路7号
52 Linden Avenue: 椴树大道52号
91 Mill Walk: 磨坊街91号
3 Beacon Court: 灯塔苑3号
66 Orchard Way: 果园路66号
130 Canal Street: 运河街130号
Cedar Room: 雪松厅
Atlas Room: 星图厅
Harbor Room: 海港厅
Summit Room: 凌云厅
Willow Room: 垂柳厅
Lantern Room: 灯笼厅
Lisbon: 里斯本
Oslo: 奥斯陆
Nairobi: 内罗毕
Seoul: 首尔
Toronto: 多伦多
Dublin: 都柏林
Vienna: 维也纳
Bankline: 邦联银行
Bankline Support: 邦联银行客服
Cabhop: 快跳打车
Voltgrid Energy: 伏特电力
Clearbrook Water: 清溪水务
Fiberly: 飞博宽带
Petrel Air: 海燕航空
Hotel Marigold: 金盏花酒店
Parcelpost: 邮递驿站
Eastlight Dental Care: 东光口腔门诊
Central Library: 中心图书馆
Lyric Hall: 乐音厅
Trailmark: 远足户外
Bean Street: 豆街咖啡
Paper Owl: 纸鸮书店
Fern & Pot: 蕨与盆
Slice Society: 披萨公社
Prize Office: 领奖中心
Instant Cash: 极速现金
Luxe Outlet: 奢品折扣
'Re: Garden barbecue': 回复：花园烧烤
"Hi,\n\nThanks for thinking of me, and sorry for the slow answer. I had to move a shift, but I will be there.": "你好：\n\n谢谢你想着我，不好意思这么晚才回复你的邮件。我调了个班，到时一定来。"
"Hello!\n\nI have checked the calendar twice and asked at home. Count me in, and I will bring a salad.": "你好！\n\n我把日程表来回看了两遍，也问过家里人了。算我一个，我带沙拉。"
"Hey,\n\nI thought I would be out of town that whole weekend, but the trip is off. See you there!": "嗨：\n\n本来以为那个周末我整整两天都不在市里，结果行程取消了。到时见！"
"Hi,\n\nIt has been far too long since we all got together. I will come, maybe a little late.": "你好：\n\n大家真是好久好久都没有聚在一起吃顿饭了。我会来，可能晚到一会儿。"
"Hi,\n\nWhat a lovely idea, and the garden must look great by now. Sadly I am working and cannot come.": "你好：\n\n这个主意真不错，你家花园现在一定很漂亮了吧。可惜那天我要上班，来不了。"
"Hello,\n\nI was all set to say yes and had even bought charcoal. Then I saw it is my sister's wedding, so I have to miss it.": "你好：\n\n我本来都打算答应了，连木炭都提前买好了。后来才发现那天是我姐姐的婚礼，只能缺席了。"
"Hey,\n\nThank you for the invitation, it sounds like a great afternoon. I am abroad then, so next time.": "嗨：\n\n谢谢你的邀请，听起来会是个特别愉快的下午。那时我在国外，下次吧。"
Housewarming party: 乔迁聚会
"Hi all,\n\nThe boxes are finally unpacked! Come and see the new flat on {day} at {time}. The address is {place}.\n\nNo presents, please.": "大家好：\n\n新家的箱子终于全都拆完收拾好啦！欢迎 {day} {time} 来坐坐，地址是{place}。\n\n不用带礼物。"
Project review moved: 项目评审改期
"Hi team,\n\nThe client cannot make the old slot, so the review is now on {day} at {time}, in the {place}.\n\nPlease bring your status notes.": "各位：\n\n客户原定的时间有别的安排来不了，评审改到 {day} {time}，地点在{place}。\n\n请带上进度记录。"
I have a new number: 我换号码了
"Hi,\n\nMy old phone went into the lake, and the number with it. From now on you can reach me on {code}.": "你好：\n\n我的旧手机掉进湖里了，原来的号码也不再用了。以后请打 {code} 找我。"
The plumber I mentioned: 上次说的水管师傅
"Hi,\n\nHe fixed our boiler in an hour and did not charge the earth. His number is {code}. Say that I sent you.": "你好：\n\n他一个小时就修好了我家的热水器，收费也公道。电话是 {code}，就说是我介绍的。"
Cabin weekend costs: 木屋周末的费用
"Hi both,\n\nI have added up the rent, the fuel and the food. It comes to {amount} each. No hurry with it.": "两位好：\n\n房费、油费和吃饭的钱我都已经算好了，每人 {amount}。不着急给。"
Budget for next quarter: 下季度预算
"Hello,\n\nThe first draft is attached. Could you look over the travel lines before we send it up?": "你好：\n\n初稿见附件。上报之前，能帮忙看一下差旅那几项吗？"
Budget.xlsx: 预算表.xlsx
Photos from the hike: 徒步的照片
Here are the two best ones. My legs still hurt. Same again next month?: 挑了两张最好的。我的腿到现在还疼。下个月再去一次？
Ridge.jpg: 山脊.jpg
Lake.jpg: 湖边.jpg
Lease to sign: 待签的租约
"Hi,\n\nThe new lease is attached. Nothing has changed but the dates. Can you sign it this week?": "你好：\n\n新租约见附件，除了日期都没变。这周能签好吗？"
Lease.pdf: 租约.pdf
Lunch next week?: 下周一起吃午饭？
A noodle bar has opened across from the office. Are you free on any day but Monday?: 公司对面新开了一家面馆。除了周一，你哪天有空？
Can I borrow your ladder?: 能借一下梯子吗？
The gutters are full again. I would only need it for an afternoon.: 屋檐的排水槽又堵了，我只用一个下午。
Grandma's birthday present: 奶奶的生日礼物
"Hi all,\n\nShall we club together for a garden bench this year? Tell me what you think.": "大家好：\n\n今年我们合买一张花园长椅怎么样？说说你们的想法。"
Book club pick: 读书会书目
We settled on The Salt Orchard for next month. It is short, so no excuses.: 下个月定了读《盐果园》。书不厚，可别找借口。
Notes from the workshop: 研讨会纪要
"Hi,\n\nMy notes are attached. The actions are on the last page.": "你好：\n\n纪要见附件，待办事项在最后一页。"
Workshop notes.pdf: 研讨会纪要.pdf
That lemon cake recipe: 柠檬蛋糕的做法
Three eggs, 200 g of flour, 150 g of sugar and two lemons. Forty minutes at 180 degrees.: 三个鸡蛋、200克面粉、150克糖、两个柠檬，180度烤四十分钟。
Lift to the airport: 送你去机场
I am driving that way anyway, so just tell me when to pick you up.: 我正好顺路，告诉我几点来接你就行。
Reference letter: 推荐信
Here it is, signed. Good luck with the application!: 已经签好字了，祝申请顺利！
Reference letter.pdf: 推荐信.pdf
Spare key: 备用钥匙
I have put your spare key in our lockbox. The combination is {code}.: 你的备用钥匙我放在我家的钥匙盒里了，密码是 {code}。
Your sign-in code: 您的登录验证码
"Somebody, we hope you, is signing in on a new device. Your code is {code}. Only the newest code works.\n\nNever give it to anyone. We will never ask for it.": "您的账户正在一台新的设备上登录，本次验证码为 {code}，仅最新的验证码有效。\n\n请勿告诉任何人，我们绝不会向您索要。"
'URGENT: your account is locked': 紧急：您的账户已被冻结
"Dear costumer,\n\nYour account will be CLOSED in 2 hours. Reply with your card number, PIN and sign-in code to keep it.": "尊敬的客户：\n\n您的账户将在2小时内被注销！请立即回复卡号、密码和登录验证码以解除冻结。"
Your ride to the airport: 前往机场的行程
"Thanks for riding with us. We hope that you had a good trip.\n\nTotal charged: {amount}\nReceipt number: {code}": "感谢您选择我们的服务，希望您度过了一段愉快的行程。\n\n实付金额：{amount}\n收据编号：{code}"
Your ride to the station: 前往车站的行程
Your ride home: 回家的行程
Your electricity bill: 您的电费账单
"Hello,\n\nYour statement for last month is now ready. Please pay {amount} by {day}.\n\nAccount number: {code}": "您好：\n\n您上个月的账单现已生成，请您核对后于 {day} 前缴纳 {amount}。\n\n户号：{code}"
Your water bill: 您的水费账单
Your broadband bill: 您的宽带账单
Your flight is booked: 您的机票已出票
"Thank you for choosing us. Here are the details of your trip.\n\nTo: {place}\nDeparts: {day}, {time}\nBooking reference: {code}": "感谢您选择我们的航班，以下是您本次行程的详细信息。\n\n目的地：{place}\n起飞：{day} {time}\n订座编号：{code}"
Itinerary.pdf: 行程单.pdf
Invoice for your stay: 您的住宿发票
"Dear guest,\n\nIt was a pleasure to have you with us. Your invoice is attached.": "尊敬的宾客：\n\n很高兴为您服务，发票请见附件。"
Hotel invoice.pdf: 酒店发票.pdf
Your parcel is ready to collect: 您的包裹已到站
"Good news! Your parcel has arrived and is in the locker at {place}.\n\nPickup code: {code}": "好消息！您的包裹已经送达，现存放在{place}的快递柜。\n\n取件码：{code}"
Appointment reminder: 就诊提醒
"Hello,\n\nThis is a friendly reminder of your check-up on {day} at {time}. Please arrive ten minutes early.": "您好：\n\n温馨提醒，您在本门诊预约的口腔检查时间为 {day} {time}，请提前十分钟到达。"
Books due soon: 图书即将到期
Two of the books that you have borrowed are due back on {day}. You can renew them at the desk.: 您借阅的两本图书将于 {day} 到期，可到服务台续借。
Your concert tickets: 您的音乐会门票
"Your two tickets are attached. The doors open on {day} at {time}.\n\nOrder: {code}": "两张门票见附件，{day} {time} 开始入场。\n\n订单号：{code}"
Tickets.pdf: 门票.pdf
Boots for every trail: 每条山路都有合脚的靴子
The new range is lighter, drier and ready for anything. Find your pair in store.: 新系列更轻、更防水，什么路都能走。欢迎到店试穿。
Last chance on tents: 帐篷清仓最后一天
Our tent sale ends at midnight. When they are gone, they are gone.: 帐篷特卖今晚十二点结束，售完即止。
Five walks for the weekend: 周末五条徒步路线
Our guides share their favorite routes within an hour of town.: 向导精选，车程都在一小时以内。
A free pastry on us: 请你吃一份点心
It has been a while, and we have missed you at the counter. Show the code {code} with any drink.: 好久不见，我们在店里一直惦记着你呢。购买任意饮品时出示优惠码 {code} 即可。
20% off paperbacks: 平装书八折
Fill your shelves for less, all through this month. Use the code {code} at the checkout.: 整整一个月都有优惠，把你的书架填满吧。结账时输入优惠码 {code}。
Two for one on Tuesday: 周二买一送一
Bring a friend, or just a very large appetite. Order with the code {code}.: 带上你的朋友，或者只带上一个好胃口也行。下单时使用优惠码 {code}。
Plants that forgive you: 好养的绿植
Six houseplants that do not mind if you forget to water them.: 六种忘了浇水也没关系的室内植物。
You have won a cruise: 恭喜您抽中邮轮游
Congratulations! Send a handling fee of {amount} today to release your prize.: 恭喜！今天汇出 {amount} 手续费即可领奖。
Cash in five minutes: 五分钟放款
No checks and no questions. Reply with your bank login to get started.: 不查征信，不问用途，回复网银账号密码即可办理。
Designer watches 95% off: 名表零点五折
Today only. Stock is going fast.: 仅限今天，库存告急。
Choir rehearsal times: 合唱排练时间
"Hi,\n\nWe are back in the church hall from {day}, starting at {time}. Hope you can make it.": "你好：\n\n从 {day} 起我们回礼堂排练，{time} 开始，希望你能来。"
Parking permit form: 停车证申请表
Here is the form that you asked for. It needs two signatures.: 你要的表格在这里，需要两处签名。
Parking permit.pdf: 停车证申请表.pdf
Old sofa, any takers?: 旧沙发有人要吗？
Free to anyone who can carry it down three floors.: 谁能从三楼搬下去就送给谁。
Quiz night results: 问答之夜的成绩
Fourth place, our best yet. We need somebody who knows about sport.: 第四名，历史最好成绩。我们还缺一个懂体育的。
Holiday dates: 休假日期
I would like to take the last two weeks of the month off. Does that work for the team?: 我想在月底休两周假，团队这边安排得开吗？
Thank you for dinner: 谢谢你的晚餐
What a lovely evening. It is our turn next time.: 那晚过得真开心，下次换我们请。
Garden barbecue: 花园烧烤
I am lighting the grill on {day} at {time}. Let me know if you can come!: 我打算 {day} {time} 在花园烧烤，能来的话告诉我一声！
My CV: 我的简历
As promised, my CV is attached. Thanks for passing it on.: 简历见附件，谢谢你帮忙转交。
CV.pdf: 简历.pdf
Slides for Monday: 周一的幻灯片
Here is the final version. I cut the last section.: 这是最终版，最后一节我删掉了。
Slides.pdf: 幻灯片.pdf
