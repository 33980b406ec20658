"{weekday}, {date}": "{date} {weekday}"
"{h} h {m} min": "{h}小时{m}分钟"
"{h} h": "{h}小时"
"{m} min": "{m}分钟"
Mon: 周一
Tue: 周二
Wed: 周三
Thu: 周四
Fri: 周五
Sat: 周六
Sun: 周日
Mo: 一
Tu: 二
We: 三
Th: 四
Fr: 五
Sa: 六
Su: 日
Monday: 星期一
Tuesday: 星期二
Wednesday: 星期三
Thursday: 星期四
Friday: 星期五
Saturday: 星期六
Sunday: 星期日
Today: 今天
Tomorrow: 明天
Yesterday: 昨天
Previous month: 上个月
Next month: 下个月
Navigate up: 返回
Cancel: 取消
Close: 关闭
OK: 确定
Save: 保存
Delete: 删除
Remove: 移除
Edit: 编辑
Done: 完成
Send: 发送
Search: 搜索
Share: 分享
Copy: 复制
Copied: 已复制
Paste: 粘贴
Erase: 退格
Increase: 增加
Decrease: 减少
Stars: 星级
More options: 更多选项
Clear text: 清除文字
Clear all: 全部清除
No notifications: 没有通知
No recent items: 没有最近使用的应用
Brightness: 亮度
Wi-Fi: WLAN
Bluetooth: 蓝牙
Do Not Disturb: 勿扰模式
Airplane mode: 飞行模式
Auto-rotate: 自动旋转
Battery Saver: 省电模式
Allow: 允许
Don't allow: 不允许
Allow {app} to use this phone's location?: 允许“{app}”获取此手机的位置吗？
Allow {app} to take pictures?: 允许“{app}”拍摄照片吗？
Allow {app} to record audio?: 允许“{app}”录音吗？
Allow {app} to read your contacts?: 允许“{app}”读取通讯录吗？
Allow {app} to see your photos?: 允许“{app}”访问照片吗？
Allow {app} to send you notifications?: 允许“{app}”向你发送通知吗？
Request failed: 请求失败
Nothing was sent. Check your connection.: 内容未发出，请检查网络连接。
This page could not be loaded: 页面加载失败
Try again: 重试
Loading…: 加载中…
Advertisement: 广告
Learn more: 了解详情
Skip: 跳过
Not now: 暂不需要
This offer has ended.: 活动已结束。
