Settings: 设置
Network & internet: 网络和互联网
Mobile, Wi-Fi, hotspot: 移动网络、WLAN、热点
Connected devices: 已连接的设备
Bluetooth, pairing: 蓝牙、配对
Notifications: 通知
Choose which apps may alert you: 选择哪些应用可以发通知
Battery: 电池
Storage: 存储
41% used, 75 GB free: 已使用 41%，还剩 75 GB
Sound & vibration: 声音和振动
Volume, ringtone, Do Not Disturb: 音量、铃声、勿扰
Display: 显示
Dark theme, brightness, timeout: 深色主题、亮度、息屏时间
Accessibility: 无障碍
Captions, audio: 字幕、音频
Location: 位置信息
Access and scanning: 访问权限和扫描
System: 系统
Time, updates: 语言、时间、更新
About phone: 关于手机
Internet: 互联网
Wi-Fi networks: WLAN 网络
Mobile data: 移动数据
Use the mobile network: 使用移动网络上网
Hotspot: 个人热点
Share this connection: 共享本机的网络
Data Saver: 省流模式
Limit background data: 限制后台流量
Connect to nearby accessories: 连接附近的配件
Read tags and make payments: 读取标签和付款
Visible to others as: 对其他设备显示为
Battery level: 剩余电量
Limit background activity: 限制后台活动
Battery percentage: 电量百分比
Show it in the status bar: 在状态栏中显示
Apps: 应用
Images: 图片
Videos: 视频
Media volume: 媒体音量
Ring volume: 铃声音量
Silence calls and alerts: 来电和通知静音
Phone ringtone: 手机铃声
Vibrate for calls: 来电振动
Touch sounds: 触摸提示音
Brightness level: 亮度
Adaptive brightness: 自动调节亮度
Screen timeout: 自动息屏
After {screen_timeout} of inactivity: 无操作{screen_timeout}后
Dark theme: 深色主题
Easier on the eyes at night: 夜间看屏幕更舒适
Night Light: 护眼模式
Tint the screen amber: 将屏幕调为暖色
Auto-rotate screen: 自动旋转屏幕
Live Caption: 实时字幕
Write out speech: 将语音转为文字
Mono audio: 单声道音频
Use location: 使用位置信息
Wi-Fi scanning: WLAN 扫描
Improves accuracy indoors: 提高室内定位精度
Language: 语言
Set time automatically: 自动设置时间
Automatic updates: 自动更新
Install them overnight: 在夜间安装更新
Device name: 设备名称
Model: 型号
Android version: Android 版本
Build number: 版本号
Use Wi-Fi: 使用 WLAN
Turn on Wi-Fi to see networks: 开启 WLAN 以查看网络
Connected: 已连接
Saved: 已保存
Password: 密码
Connect: 连接
All apps: 所有应用
Name: 名称
English: 简体中文
