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
English (US): English (US)
Hotspot settings: 热点设置
Name, password, band: 名称、密码、频段
Saved networks: 已保存的网络
Wi-Fi networks that this phone knows: 本机连接过的 WLAN
Pair new device: 配对新设备
Find Bluetooth devices nearby: 查找附近的蓝牙设备
Saved devices: 已配对的设备
Connect, rename or forget: 连接、重命名或取消配对
Manage apps: 应用管理
Uninstall, or clear a cache: 卸载应用或清除缓存
Font size: 字体大小
App info, storage, permissions: 应用信息、存储、权限
Permission manager: 权限管理
Location, camera, microphone, contacts: 位置、相机、麦克风、通讯录
Search settings: 搜索设置项
No results: 没有结果
Small: 小
Default: 默认
Large: 大
Largest: 最大
Menus change at once. Your own data stays as it is.: 界面语言会立即切换，你的数据保持不变。
This is how text will look in your apps.: 应用中的文字将以这个大小显示。
A password needs at least 8 characters: 密码至少需要 8 个字符
Poor: 弱
Fair: 一般
Good: 良好
Excellent: 极佳
No saved networks: 没有已保存的网络
Forget: 移除
Signal strength: 信号强度
Auto-connect: 自动连接
Treat as metered: 视为按流量计费
Apps use less data: 应用会减少流量使用
Network details: 网络详情
The password for {name} will be deleted.: 将删除“{name}”的密码。
Forget network?: 移除此网络？
"Network: {name}, password: {password}": 网络：{name}，密码：{password}
Use hotspot: 开启热点
Hotspot name: 热点名称
Hotspot password: 热点密码
Frequency band: 频段
Use Bluetooth: 使用蓝牙
Turn on Bluetooth to see devices: 开启蓝牙以查看设备
Paired: 已配对
Available devices: 可用设备
No devices: 没有设备
Not connected: 未连接
Check that the device shows this code.: 请确认对方设备上显示相同的配对码。
Pair with {name}?: 要与“{name}”配对吗？
Pair: 配对
Disconnect: 断开连接
Rename: 重命名
Device details: 设备详情
"{name} will no longer be paired with this phone.": “{name}”将不再与本机配对。
Forget device?: 移除此设备？
Enter a name: 请输入名称
Forget the Wi-Fi network "{name}": 移除无线网“{name}”
Put my hotspot on the {band} band: 把热点的频段设为 {band}
Pair this phone with {name} over Bluetooth: 通过蓝牙与“{name}”配对
Forget the Bluetooth device {name}: 移除蓝牙设备“{name}”
Camera: 相机
Microphone: 麦克风
Contacts: 通讯录
By name: 按名称
By size: 按大小
Clear cache: 清除缓存
"{size} MB, and {cache} MB of cache": 占用 {size} MB，另有缓存 {cache} MB
Uninstall: 卸载
Permissions: 权限
App info: 应用信息
"{n} of {all} downloaded apps": "{all} 个已下载应用中有 {n} 个获准"
Downloaded apps: 已下载的应用
Built-in apps: 预装应用
"{name} and its data will be removed.": 将移除“{name}”及其数据。
Uninstall this app?: 卸载此应用？
Take the {permission} permission from {name}: 关闭“{name}”的{permission}权限
Give {name} the {permission} permission: 给“{name}”开启{permission}权限
The cache is empty: 没有缓存
In Settings, clear the cache of {name}: 在设置里清除“{name}”的缓存
Uninstall {name}: 卸载“{name}”
Hushbuds Pro: 静听耳机旗舰版
Hushbuds Lite: 静听耳机青春版
Kitchen speaker: 厨房音箱
Boomrock Mini: 轰石迷你音箱
Family car: 家里的车
Pulseband 3: 脉动手环3
Pulseband 5: 脉动手环5
Slimkeys: 轻薄键盘
Living room TV: 客厅电视
Glide mouse: 滑翔鼠标
Playgrip: 畅玩手柄
Office laptop: 办公笔记本
Phone clean-up: 手机清理
Freeing up space: 腾出空间
"To remove:": 可以删：
"Still needed:": 还要用：
