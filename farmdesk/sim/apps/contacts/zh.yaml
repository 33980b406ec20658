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
