Phone: 电话
Favorites: 常用
Recents: 最近通话
Keypad: 拨号盘
Voicemail: 语音信箱
Incoming: 呼入
Outgoing: 呼出
Missed: 未接
All: 全部
Return to call: 返回通话
No calls: 没有通话记录
Blocked: 已拦截
Suspected spam: 疑似骚扰电话
Call {name}: 呼叫{name}
Contact: 联系人
Add contact: 新建联系人
Call: 呼叫
Message: 短信
Call history: 通话记录
Add to existing contact: 保存到已有联系人
Copy number: 复制号码
Unblock number: 移出黑名单
Block number: 加入黑名单
Delete this call: 删除这条记录
No favorites yet: 还没有常用联系人
Add a favorite: 添加常用联系人
No contacts: 没有联系人
No number: 没有号码
Choose a contact: 选择联系人
Search names and numbers: 搜索姓名或号码
Blocked numbers: 黑名单
Clear call history: 清空通话记录
Unknown: 未知号码
Block hidden callers: 拦截隐藏号码的来电
You will get no calls or texts from blocked numbers.: 你不会再收到黑名单号码的来电和短信。
Add a number: 添加号码
Phone number: 电话号码
Block: 拉黑
You will get no calls or texts from {number}.: 你不会再收到 {number} 的来电和短信。
Block this number?: 将此号码加入黑名单？
"{number} will be able to call and text you.": "{number} 将可以给你打电话和发短信。"
Unblock this number?: 将此号码移出黑名单？
Unblock: 移出
Delete this call?: 删除这条通话记录？
It will leave your call history.: 它将从通话记录中移除。
Clear call history?: 清空通话记录？
All calls will be deleted for good.: 所有通话记录将被永久删除。
Clear: 清空
Mute: 静音
Speaker: 免提
Hold: 保持
On hold: 通话保持中
Make a call: 拨打电话
End call: 挂断
No voicemail: 没有语音留言
New: 未听
Stop: 停止
Play: 播放
Call back: 回拨
Transcript: 留言文字
Delete voicemail?: 删除语音留言？
The recording and its transcript will be lost.: 录音和文字都将被删除。
Turn off airplane mode to call: 请先关闭飞行模式再拨打电话
Enter a number: 请输入号码
In Phone, call {name}: 在电话里呼叫{name}
In Phone, add {name} to my favorites: 在电话里把{name}添加为常用联系人
In Phone, block {name}: 在电话里把{name}加入黑名单
In Phone, unblock {name}: 在电话里把{name}移出黑名单
In Phone, delete the voicemail from {name}: 在电话里删除{name}的语音留言
Millbrook Garage: 磨溪汽修
Linden Pharmacy: 椴树药房
Harborline Insurance: 港联保险
Forno Pizza: 炉火比萨
Central Library: 中心图书馆
Hello, this is Eastlight Dental. Your check-up has moved from {old} to {time}. Please come a little early.: 您好，这里是东明口腔。您预约的检查由 {old} 改到 {time}，请提前一点到。
Hi, Millbrook Garage here. Your car is ready. We quoted {quote}, but with the new wipers the bill comes to {price}.: 您好，这里是磨溪汽修。您的车修好了，原来报价 {quote}，加上新换的雨刮，一共 {price}。
This is Linden Pharmacy. Your prescription is ready to collect. Please give the reference {figure} at the counter.: 这里是椴树药房。您的处方药已经配好，请到柜台报取药号 {figure}。
Harborline Insurance, about your claim. This line takes no calls, so please ring {number} and enter extension {figure}.: 这里是港联保险，关于您的理赔。本号码不接听来电，请拨打 {number}，再输入分机号 {figure}。
Hi, this is {name}. We met at the workshop last week. This is my own number, so do save it. Speak soon!: 你好，我是{name}，上周在培训班见过。这是我的手机号，存一下吧，回头聊！
Hey, it's me. Nothing urgent, I only wanted to hear how the move went. Call me back when you can.: 喂，是我。没什么急事，就想问问搬家顺不顺利。有空给我回个电话。
Hi! I'm at the market and can't remember whether you wanted apples or pears. I'll get both.: 喂！我在菜市场，忘了你要苹果还是梨了，那就两样都买吧。
Sorry I missed you. We're leaving a bit later than planned, so don't wait for us with dinner.: 没打通你的电话。我们要晚一点出发，晚饭就别等我们了。
Just checking that you got home all right. Thanks again for coming, it meant a lot.: 就是问问你平安到家没有。再次谢谢你能来，我特别高兴。
I think I left my umbrella at your place. Could you bring it along next time?: 我的伞好像落在你家了，下次能帮我带上吗？
The longer call: 通话更长的人
Amount to pay: 应付金额
Names from the newest: 姓名（从最新的开始）
Spam numbers: 骚扰号码
