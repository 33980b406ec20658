Clock: 时钟
Alarm: 闹钟
Timer: 计时器
Stopwatch: 秒表
Add alarm: 添加闹钟
No alarms: 没有闹钟
Change time: 修改时间
Repeat: 重复
Label: 标签
None: 无
Vibrate: 振动
Edit alarm: 编辑闹钟
Hour: 时
Minute: 分
Enter time: 输入时间
Alarm label: 闹钟标签
Once: 仅一次
Every day: 每天
Weekdays: 工作日
Weekends: 周末
Add city: 添加城市
"{n} hours": "{n} 小时"
No cities found: 未找到城市
Search for a city: 搜索城市
Remove city?: 移除城市？
"{name} will leave your world clock.": 将从世界时钟中移除{name}。
Time's up: 时间到
Stop: 停止
Start: 开始
Pause: 暂停
Reset: 重置
"{h}h {m}m {s}s": "{h}时{m}分{s}秒"
