Contacts: 通讯录
First name: 名字
Last name: 姓氏
Company: 公司
Phone: 电话
Email: 邮箱
No contacts: 没有联系人
Create contact: 新建联系人
Search contacts: 搜索联系人
Edit contact: 编辑联系人
Favorite: 收藏
Send message: 发短信
Mobile: 手机
Contact info: 联系方式
Delete contact?: 删除联系人？
"{name} will be removed from this phone.": 将从本机删除{name}。
Address: 地址
Birthday (YYYY-MM-DD): 生日（年-月-日）
Birthday: 生日
Note: 备注
"{date}, {year}": "{year}年{date}"
Favorites, labels and birthdays: 收藏、分组和生日
Call: 呼叫
Send email: 发邮件
None: 无
Labels: 分组
About: 其他信息
Copy {what}: 复制{what}
Birthdays: 生日
"{n} contacts": "{n} 位联系人"
Organize: 整理
Create label: 新建分组
Choose members: 选择成员
Delete label: 删除分组
Label name: 分组名称
Delete label?: 删除分组？
Its contacts will be kept.: 其中的联系人会保留。
No birthdays: 没有生日信息
Next first: 按即将到来的顺序
Take the label "{label}" off {name}: 把{name}移出“{label}”分组
Give {name} the label "{label}": 把{name}加入“{label}”分组
That label already exists: 已有同名分组
Enter a name: 请输入名称
In Contacts, create the label "{label}": 在通讯录里新建分组“{label}”
In Contacts, delete the label "{label}": 在通讯录里删除分组“{label}”
Write the birthday like 1990-03-25: 生日请按 1990-03-25 的格式填写
This contact has no number: 该联系人没有电话号码
This contact has no email address: 该联系人没有邮箱地址
Family: 家人
Friends: 朋友
Colleagues: 同事
Neighbors: 邻居
Hiking group: 爬山群
Carpool: 拼车
Quiz team: 答题小队
Old classmates: 老同学
Allotment: 菜园伙伴
Band: 乐队
Parents: 家长群
Chess club: 棋友
"{n} Alder Street": 梧桐街{n}号
"{n} Beacon Road": 灯塔路{n}号
"{n} Canal Walk": 运河路{n}号
"{n} Dovecote Lane": 白鸽巷{n}号
"{n} Elm Terrace": 榆树里{n}号
"{n} Foundry Way": 铸钟路{n}号
"{n} Garden Row": 花园弄{n}号
"{n} Heron Close": 白鹭巷{n}号
"{n} Lighthouse Avenue": 望海大道{n}号
"{n} Market Square": 集市口{n}号
Allergic to peanuts: 对花生过敏
Has our spare key: 有我家的备用钥匙
Prefers calls after six: 六点以后再打电话
Met at the spring conference: 春季年会上认识的
Vegetarian: 吃素
Owes me a book: 借了我一本书
Loves jazz records: 喜欢爵士唱片
Two kids and a beagle: 有两个孩子和一只小狗
Away every August: 每年八月都不在
Knows a good plumber: 认识靠谱的水管工
Favorites: 我的收藏
7 Orchard Mews: 果园胡同7号
42 Tanner Street: 皮坊街42号
118 Riverside Drive: 滨江路118号
9 Kiln Yard: 窑厂院9号
Favorites removed: 取消收藏的人数
Help with my new phone: 帮我看看新手机
Spare concert ticket: 多了一张音乐会门票
A quick favor: 帮个小忙
Are you free this weekend?: 这周末有空吗？
Ring me when you have a minute: 有空给我打个电话
The party is on Saturday at eight: 聚会定在周六八点
I am moving house next month: 我下个月要搬家了
Thank you all for the flowers: 谢谢大家送的花
