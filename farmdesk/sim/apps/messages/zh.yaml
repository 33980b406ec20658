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
