Moved to the bin: 已移到回收站
Files: 文件管理
The folder still has files, in it or in the bin: 此文件夹中或回收站里还有它的文件
In Files, remove the star from {name}: 在文件管理中取消“{name}”的星标
In Files, star {name}: 在文件管理中给“{name}”加星标
In Files, move {name} to the bin: 在文件管理中把“{name}”移到回收站
In Files, rename {name} to “{typed}”: 在文件管理中把“{name}”重命名为“{typed}”
The file is already in this folder: 文件已在此文件夹中
In Files, move {name} to {place}: 在文件管理中把“{name}”移动到“{place}”
In Files, copy {name} to {place}: 在文件管理中把“{name}”复制到“{place}”
The bin is empty: 回收站是空的
In Files, restore {name} from the bin: 在文件管理中从回收站恢复“{name}”
Enter a name: 请输入名称
A name cannot hold slashes or other special signs: 名称不能包含斜杠等特殊字符
That name is already used in this folder: 此文件夹中已有同名项目
Moved: 已移动
Picture: 图片
Saved as {name}: 已保存为 {name}
Images: 图片
Videos: 视频
Audio: 音频
Archives: 压缩包
Starred: 已加星标
Name, A to Z: 按名称
Newest first: 从新到旧
Oldest first: 从旧到新
Largest first: 从大到小
Smallest first: 从小到大
Internal storage: 内部存储
"{n} items": "{n} 项"
There are no files here: 这里没有文件
"{used} of {all} GB used": 已用 {used}，共 {all} GB
"{n} files": "{n} 个文件"
Storage: 存储空间
"{n}% used": 已用 {n}%
Bin: 回收站
Categories: 分类
Recent: 最近
Search in Files: 搜索文件
Sort: 排序
New folder: 新建文件夹
Move to: 移动到
Move here: 移到此处
Copy to: 复制到
Copy here: 复制到此处
Save to: 保存到
Save here: 保存到此处
No folders inside: 没有子文件夹
No matching files: 没有找到相关文件
Empty bin: 清空
Your files: 我的文件
Everything else: 其他
Apps: 应用
System: 系统
Copy text: 复制文字
Remove star: 取消星标
Add star: 添加星标
Rename: 重命名
Details: 详情
Move to bin: 移到回收站
Restore: 恢复
Delete forever: 彻底删除
Category: 类别
Size: 大小
Location: 位置
Modified: 修改时间
Sort by: 排序方式
Name: 名称
"{name} cannot be brought back.": “{name}”删除后无法恢复。
Delete forever?: 彻底删除？
Delete this folder?: 删除此文件夹？
Every file in the bin will be deleted forever.: 回收站中的所有文件都将被彻底删除。
Empty the bin?: 清空回收站？
"Tenancy agreement\nFlat 4B, twelve months\nContract number {fact}\nNotice period: 30 days": "房屋租赁合同\n4 栋 B 室，租期十二个月\n合同编号 {fact}\n退租须提前 30 天通知"
"Home contents cover\nPolicy number {fact}\nClaims within 14 days": "家庭财产保险\n保单号 {fact}\n出险后 14 天内报案"
"Washing machine W200\nSerial number {fact}\nCovered for 2 years": "滚筒洗衣机 W200\n序列号 {fact}\n保修 2 年"
"Harbour View Inn\nDouble room, 3 nights\nBooking code {fact}": "港景客栈\n大床房，3 晚\n确认号 {fact}"
"Compact car, desk 6\nVoucher code {fact}\nReturn with a full tank": "紧凑型轿车，6 号柜台\n凭证号 {fact}\n请满油还车"
"Brightline Energy\nUsed: 212 kWh\nAmount due {fact}": "明线电力\n用电量：212 度\n应缴金额 {fact}"
"Clearwell Water\nMeter 5531\nAmount due {fact}": "清泉水务\n水表号 5531\n应缴金额 {fact}"
"Hearth Gas\nMeter 8046\nAmount due {fact}": "暖家燃气\n燃气表号 8046\n应缴金额 {fact}"
"Loopnet Fibre\nPlan: 500 Mb\nAmount due {fact}": "环网宽带\n套餐：500 兆\n应缴金额 {fact}"
"Autumn Strings\nRow 9, seat 14\nStarts at {fact}": "秋日弦乐\n9 排 14 座\n{fact} 开始"
"Theory test, hall 2\nBring a pencil\nStarts at {fact}": "理论考试，第 2 考场\n请自带铅笔\n{fact} 开始"
"Planning workshop\nFloor 5, bring a laptop\nStarts at {fact}": "规划研讨会\n5 楼，请带电脑\n{fact} 开始"
"Agreed to move the launch by a week.\nNext: review the budget.": "同意将发布推迟一周。\n下一步：评审预算。"
A pilot in two shops, then all the rest.: 先在两家门店试点，再全面推广。
"Early shift: team A\nLate shift: team B": "早班：A 组\n晚班：B 组"
"Six years in customer service.\nSpeaks three languages.": "六年客户服务经验。\n掌握三门语言。"
"Rent 40%\nFood 20%\nSavings 15%": "房租 40%\n伙食 20%\n储蓄 15%"
"Soup of the day\nGrilled fish\nLemon tart": "每日例汤\n香煎鱼排\n柠檬挞"
Heat it empty once before first use.: 首次使用前请空烤一次。
Line 12 now stops at the hospital.: 12 路现已增设医院站。
"Day 1: old town\nDay 2: boat trip": "第 1 天：老城\n第 2 天：乘船出海"
Download: 下载
Documents: 文档
Pictures: 图片
Movies: 影片
Recordings: 录音
Backups: 备份
Work: 工作
Bills: 账单
Travel: 旅行
Lease.pdf: 租房合同.pdf
contract number: 合同编号
Insurance.pdf: 保险单.pdf
policy number: 保单号
Warranty.pdf: 保修卡.pdf
serial number: 序列号
Hotel booking.pdf: 酒店订单.pdf
booking code: 确认号
Car hire.txt: 租车凭证.txt
voucher code: 凭证号
Power bill.pdf: 电费账单.pdf
amount due: 应缴金额
Water bill.pdf: 水费账单.pdf
Gas bill.pdf: 燃气账单.pdf
Internet bill.pdf: 宽带账单.pdf
Concert ticket.pdf: 音乐会门票.pdf
start: 开始时间
Exam notice.pdf: 考试通知.pdf
Workshop.txt: 研讨会安排.txt
Minutes.docx: 会议纪要.docx
Proposal.docx: 项目方案.docx
Rota.xlsx: 排班表.xlsx
Resume.docx: 个人简历.docx
Budget.xlsx: 家庭预算.xlsx
Menu.pdf: 菜单.pdf
Oven manual.pdf: 烤箱说明书.pdf
Bus routes.pdf: 公交线路.pdf
Itinerary.txt: 行程单.txt
Hills.jpg: 群山.jpg
Seaside.jpg: 海边.jpg
Profile.png: 头像.png
Bouquet.jpg: 花束.jpg
Wallpaper.png: 壁纸.png
Poster.png: 海报.png
Dinner idea.jpg: 晚餐灵感.jpg
Boat trip.mp4: 出海.mp4
Drone flight.mp4: 航拍.mp4
Playtime.mp4: 玩耍.mp4
Timelapse.mp4: 延时摄影.mp4
Cooking class.mp4: 烹饪课.mp4
Garden tour.mp4: 花园导览.mp4
Interview.m4a: 采访.m4a
Lecture.m4a: 讲座.m4a
Song idea.m4a: 旋律灵感.m4a
Birdsong.m4a: 鸟鸣.m4a
Podcast.mp3: 播客.mp3
Rain sounds.mp3: 雨声.mp3
Old phone.zip: 旧手机.zip
Chat history.zip: 聊天记录.zip
Tax papers.zip: 报税材料.zip
Fonts.zip: 字体包.zip
Course pack.zip: 课程资料.zip
Receipts: 收据
Sorted: 已整理
Keep: 留存
Projects: 项目
Scans: 扫描件
Shared: 共享
Old stuff: 旧文件
Important: 重要
Inbox: 待处理
Drafts: 草稿
Final copy: 最终版
Signed: 已签字
Original: 原件
For review: 待审阅
Latest: 最新版
Checked: 已核对
Spare: 备用
Approved: 已批准
Reference: 编号
Size in MB: 大小（MB）
Leave home: 出门
Catch the bus: 赶公交
Get ready: 做准备
Call a taxi: 叫车
Set off: 动身
Folder: 文件夹
Total due: 应缴总额
