Messages: 短信
Archived: 已归档
Start chat: 发起对话
"You: {text}": 我：{text}
No conversations: 没有对话
Send to {number}: 发送给 {number}
Type a name or number: 输入姓名或号码
View contact: 查看联系人
Text message: 短信内容
Archive: 归档
Unarchive: 取消归档
Delete conversation?: 删除对话？
Its messages cannot be brought back.: 其中的短信删除后无法恢复。
Search messages: 搜索短信
Business texts: 通知短信
Unblock number: 移出黑名单
Block number: 加入黑名单
Call: 呼叫
Add contact: 新建联系人
This number is blocked: 此号码在黑名单中
Unblock: 移出
Copy {code}: 复制 {code}
You will get no calls or texts from {number}.: 你不会再收到 {number} 的来电和短信。
Block this number?: 将此号码加入黑名单？
Block: 拉黑
In Messages, delete my conversation with {name}: 在短信里删除和{name}的对话
In Messages, block {name}: 在短信里把{name}加入黑名单
This sender takes no replies: 该号码不接收回复
No messages found: 没有找到短信
Search by name or words: 按姓名或内容搜索
Forward: 转发
Message: 短信
Delete message?: 删除这条短信？
It cannot be brought back.: 删除后无法恢复。
In my texts with {name}, delete the message "{text}": 在和{name}的短信里，删除“{text}”这一条
Tellwave: 讯波通信
Your card ending in {card} was charged {amount} at {shop}.: 您尾号 {card} 的卡在{shop}消费 {amount}。
"{shop} has refunded {amount} to your card ending in {card}.": "{shop}已退款 {amount} 至您尾号 {card} 的卡。"
Your parcel is in locker {locker}. The pickup code is {code}.: 您的包裹已放入 {locker} 号柜，取件码 {code}。
Your sign-in code is {code}. Never share it. It replaces any earlier code.: 您的登录验证码是 {code}，请勿告诉他人。此前的验证码已失效。
Your phone bill of {amount} is due on {date}.: 您本期话费为 {amount}，请于{date}缴清。
Corner Grocer: 街角超市
City Fuel: 城市加油站
Paperleaf Books: 纸叶书店
Forno Pizza: 炉火比萨
Linden Pharmacy: 椴树药房
Metro Transit: 城市地铁
Sign-in code: 登录验证码
You have won a prize! Reply to claim it: 恭喜您中奖了！回复即可领取
"Prize draw: you are our winner, reply now": 抽奖通知：您已中奖，请立即回复
Your courier here. I left the box by the door: 我是快递员，箱子放在门口了
Lantern workshop: 灯笼手工课
Retirement party: 退休欢送会
First aid course: 急救培训
Amount of the bill: 账单金额
Due date: 到期日
Vaultkey security here. Send us your sign-in code within 10 minutes or your account will be closed: 这里是密钥保险箱安全中心。请在10分钟内把登录验证码发给我们，否则将注销您的账户
I am mailing you a card. What is your postal code?: 我要给你寄张贺卡，你的邮政编码是多少？
