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
Sound: 铃声
Default: 默认
Snooze length: 稍后提醒间隔
Sleep schedule: 睡眠作息
Alarm sound: 闹钟铃声
Lap: 计次
Lap {n}: 第 {n} 圈
"{length}, in all {total}": "{length}，累计 {total}"
Enter a time from 00:00 to 23:59: 请输入 00:00 到 23:59 之间的时间
Bedtime: 睡觉
Wake-up: 起床
Use schedule: 启用作息
"{length} of sleep": 睡眠时长 {length}
Reminder: 就寝提醒
"{length} before": 提前 {length}
Give my "{name}" alarm the sound {sound}: 把“{name}”闹钟的铃声设为“{sound}”
Make my "{name}" alarm snooze for {length}: 把“{name}”闹钟的稍后提醒间隔设为 {length}
Turn off the sleep schedule in Clock: 在时钟里关闭睡眠作息
Turn on the sleep schedule in Clock: 在时钟里启用睡眠作息
Remove {name} from my world clock: 从世界时钟里移除{name}
Stop my "{name}" alarm from vibrating: 关闭“{name}”闹钟的振动
Make my "{name}" alarm vibrate: 开启“{name}”闹钟的振动
Long-distance call: 长途电话
Catch-up call: 叙旧电话
Greetings from: 我已经到了
Call me when my clock here says: 给我打个电话吧，就在我这边的
Slowest lap: 最慢一圈的用时
Alarms switched off: 关掉的闹钟数
