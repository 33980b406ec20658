Electronics: 数码
Kitchen: 厨具
Living: 家居
Fashion: 服饰
Outdoors: 运动户外
Beauty: 个护
Toys: 玩具
Norvik: 诺维
Halden: 禾登
Miravo: 米沃
Tessoro: 泰索
Kindra: 亲达
Oblu: 欧布
Wrenly: 云雀坊
Headphones: 耳机
Up to 40 hours on a charge, with soft cushions and a folding band.: 单次充电续航40小时，柔软耳罩，头梁可折叠。
Studio Headphones: 录音室耳机
Commuter Headphones: 通勤耳机
Featherlight Headphones: 轻羽耳机
Speaker: 音箱
Deep bass from a splash-proof case. Pair two for stereo.: 低音浑厚，机身防泼溅，两台可组立体声。
Boulder Speaker: 磐石音箱
Pocket Speaker: 口袋音箱
Patio Speaker: 庭院音箱
Tablet: 平板
A bright screen for reading and films, in a thin metal body.: 高亮屏幕，阅读观影皆宜，金属机身轻薄。
Slate Tablet: 石板平板
Canvas Tablet: 画布平板
Junior Tablet: 学习平板
Kettle: 电水壶
Boils in three minutes and switches itself off. Steel inside.: 三分钟烧开，自动断电，不锈钢内胆。
Gooseneck Kettle: 细嘴电水壶
Glass Kettle: 玻璃电水壶
Retro Kettle: 复古电水壶
Blender: 料理机
Crushes ice and nuts. The jug goes in the dishwasher.: 可碎冰打坚果，杯体可用洗碗机清洗。
Cyclone Blender: 旋风料理机
Smoothie Blender: 果昔料理机
Whisper Blender: 静音料理机
Saucepan: 汤锅
Heats evenly on any stove, and comes with a glass lid.: 受热均匀，不挑炉灶，配玻璃锅盖。
Copper Saucepan: 铜底汤锅
Enamel Saucepan: 珐琅汤锅
Nonstick Saucepan: 不粘汤锅
Lamp: 台灯
Flicker-free light that dims from daylight to warm.: 无频闪，亮度和色温均可调节。
Architect Lamp: 长臂台灯
Bedside Lamp: 床头台灯
Reading Lamp: 阅读台灯
Chair: 椅子
Supports your back all day. Put together in ten minutes.: 久坐不累，十分钟即可装好。
Mesh Chair: 网布椅子
Swivel Chair: 旋转椅子
Executive Chair: 商务椅子
Fan: 风扇
Quiet enough to sleep by, with a timer and five speeds.: 安静助眠，五档风速，可定时。
Breeze Fan: 微风风扇
Turbo Fan: 涡轮风扇
Clip-on Fan: 夹式风扇
T-shirt: T恤
Soft, breathable and true to size. Machine washable.: 柔软透气，尺码标准，可机洗。
Cotton T-shirt: 纯棉T恤
Linen T-shirt: 亚麻T恤
Merino T-shirt: 羊毛T恤
Sneakers: 运动鞋
A cushioned sole that grips wet streets.: 缓震鞋底，雨天路面也防滑。
Trail Sneakers: 越野运动鞋
Court Sneakers: 网球运动鞋
Knit Sneakers: 针织运动鞋
Backpack: 双肩包
Sheds rain, and has a padded sleeve for a laptop.: 防泼水面料，内置电脑隔层。
Campus Backpack: 校园双肩包
Rolltop Backpack: 卷口双肩包
Weekender Backpack: 旅行双肩包
Tent: 帐篷
Goes up in minutes and stays dry in a storm.: 几分钟即可搭好，大雨也不漏水。
Dome Tent: 圆顶帐篷
Alpine Tent: 高山帐篷
Festival Tent: 速开帐篷
Dumbbells: 哑铃
Sold as a pair, with a coating that spares the floor.: 成对出售，外层包胶不伤地板。
Hex Dumbbells: 六角哑铃
Chrome Dumbbells: 电镀哑铃
Neoprene Dumbbells: 浸塑哑铃
Flashlight: 手电筒
Throws a beam 200 meters and charges by cable.: 射程200米，支持充电。
Ranger Flashlight: 巡护手电筒
Keychain Flashlight: 迷你手电筒
Beacon Flashlight: 强光手电筒
Hair Dryer: 吹风机
Dries fast at a gentle heat. Two nozzles are included.: 温和速干，附两个风嘴。
Ionic Hair Dryer: 负离子吹风机
Folding Hair Dryer: 折叠吹风机
Salon Hair Dryer: 沙龙吹风机
Toothbrush: 电动牙刷
Times your two minutes, and lasts a month on a charge.: 两分钟智能计时，充一次用一个月。
Sonic Toothbrush: 声波电动牙刷
Gentle Toothbrush: 护龈电动牙刷
Orbit Toothbrush: 旋转电动牙刷
Lotion: 身体乳
Sinks in at once and suits sensitive skin.: 吸收快，敏感肌也适用。
Oat Lotion: 燕麦身体乳
Aloe Lotion: 芦荟身体乳
Shea Lotion: 乳木果身体乳
Puzzle: 拼图
A thousand matte pieces, with a poster to follow.: 1000片哑光拼块，附对照海报。
Lighthouse Puzzle: 灯塔拼图
Galaxy Puzzle: 银河拼图
Jungle Puzzle: 雨林拼图
Teddy Bear: 毛绒熊
Very soft and washable, with stitched eyes.: 柔软可水洗，刺绣眼睛更安全。
Honey Teddy Bear: 蜂蜜毛绒熊
Polar Teddy Bear: 北极毛绒熊
Sleepy Teddy Bear: 瞌睡毛绒熊
Robot: 机器人
Follows lines and learns simple programs. For ages six and up.: 会循迹，可简单编程，适合六岁以上。
Coding Robot: 编程机器人
Dancing Robot: 跳舞机器人
Solar Robot: 太阳能机器人
14 Alder Row: 赤杨路14号
27 Mill Lane: 磨坊巷27号
8 Quarry Street: 采石街8号
112 Linden Avenue: 菩提大道112号
53 Foundry Road: 铸造路53号
9 Orchard Close: 果园弄9号
340 Canal Street: 运河街340号
71 Heron Way: 白鹭路71号
26 Station Square: 车站广场26号
185 Maple Drive: 枫林路185号
4 Lantern Court: 灯笼巷4号
62 Willow Bank: 柳岸路62号
230 Market Street: 集市街230号
17 Beacon Hill: 望山路17号
98 Garden Terrace: 花园里98号
45 Ferry Road: 渡口路45号
Ashford: 安溪市
Brookvale: 碧川市
Cedar Falls: 杉瀑市
Eastmere: 东泽市
Fairhaven: 枫港市
Kingsbridge: 金桥市
Millbrook: 米溪市
Northgate: 北关市
Redcliff: 红崖市
Westport: 西浦市
Swiftpost: 迅邮快递
Parcelgo: 包达速运
Redwing Express: 红翼快运
Northstar Freight: 北辰物流
Exactly as described, and it came a day early.: 和描述完全一致，还提前一天到了。
My second one. The first was a gift and they loved it.: 第二次买了，上次送人，对方很喜欢。
Feels far more expensive than it is.: 质感远超这个价位。
Three months of use and still like new.: 用了三个月，还跟新的一样。
Well packed and well made. No complaints.: 包装严实，做工好，没得挑。
Good value, though the box was a little dented.: 性价比不错，就是外箱有点瘪。
Does the job. Slightly smaller than I expected.: 够用，比想象中稍小一点。
Happy with it, but delivery took a week.: 东西满意，就是物流走了一周。
Fine for the price. The finish could be better.: 对得起价格，细节还能再好些。
It looks different from the photos.: 实物和图片有点差别。
Mine had a scratch, and support was slow to reply.: 收到有划痕，客服回复也慢。
The wrong item came, so I sent it back.: 发错货了，已经退回。
Cartnest: 好物巢
Flash deals are live: 限时特惠开抢
Prices have dropped on things you may like: 你可能喜欢的商品降价了
Still thinking it over?: 还在犹豫？
Your cart is waiting for you: 购物车里的宝贝在等你
New coupons: 新券到啦
Claim them in the coupon center: 快去领券中心领取
To ship: 待发货
Shipped: 待收货
Received: 已收货
Refunds: 退款
Gold member: 黄金会员
Wishlist: 收藏夹
Coupons: 优惠券
Addresses: 收货地址
Coinfold: 零钱袋
My orders: 我的订单
See all: 查看全部
Spend {amount} or more: 满{amount}可用
Used: 已使用
Valid through {date}: 有效期至{date}
Claim: 领取
Valid for 30 days: 领取后30天内有效
Promo code: 输入兑换码
Redeem: 兑换
My coupons: 我的券
Coupon center: 领券中心
No coupons: 暂无优惠券
You already have that coupon: 你已领过这张券
That code is not valid: 兑换码无效
Coupon added: 领取成功
In Cartnest, get the coupon with the code {code}: 在好物巢里领取券码为 {code} 的优惠券
My home: 家
Work: 公司
Family: 家人
Other: 其他
Recipient: 收货人
Phone number: 手机号
Street address: 详细地址
Default: 默认
Add an address: 新增地址
No addresses: 暂无收货地址
City: 城市
Choose a city: 请选择城市
Default address: 设为默认地址
New address: 新增收货地址
Edit address: 编辑收货地址
Delete this address?: 删除这个地址？
Enter the recipient and the street: 请填写收货人和详细地址
Enter a valid phone number: 请填写正确的手机号
Make another address the default first: 请先将其他地址设为默认
In Cartnest, delete the address {street}: 在好物巢里删除收货地址“{street}”
Ordered by mistake: 拍错了
Found it cheaper: 别处更便宜
Delivery is too slow: 发货太慢
No longer needed: 不想要了
Arrived damaged: 商品破损
Wrong item sent: 发错货了
Not as described: 与描述不符
Deliver to: 配送至
Address changed: 地址已修改
Refund: 退款金额
Reason: 原因
Confirm return: 确认退货
Confirm cancellation: 确认取消
Return this order?: 申请退货
Cancel this order?: 取消订单
The 30 days for returns are over: 已超过30天退货期限
Choose a reason: 请选择原因
Order {number}: 订单 {number}
In Cartnest, cancel my order of the {name}, with the reason "{reason}": 在好物巢里取消{name}的订单，原因选“{reason}”
In Cartnest, return my order of the {name}, with the reason "{reason}": 在好物巢里为{name}的订单申请退货，原因选“{reason}”
Has the parcel arrived?: 确认已收到货？
The seller is paid once you confirm.: 确认后货款将打给卖家。
Confirm: 确认
You have already reviewed this order: 这笔订单已评价过了
How would you rate it?: 给商品打个分吧
Tell others what you think: 说说你的使用感受
Write a review: 发表评价
Post review: 发布
Choose a rating: 请先评分
Thanks for your review: 感谢你的评价
Search Cartnest: 搜索好物
Flash deals: 限时特惠
Lower prices, while they last: 好价不等人，售完即止
Best sellers: 热销好物
Nothing saved yet: 还没有收藏商品
Cart: 购物车
Your cart is empty: 购物车空空如也
Select {amount} more for free standard delivery: 再选{amount}即可包邮
Standard delivery is free: 已享普通快递包邮
All: 全部
Check out: 去结算
Move selected to wishlist: 将所选移入收藏夹
Remove selected: 删除所选
Subtotal: 商品金额
Remove from cart?: 从购物车中删除？
Saved to your wishlist: 已加入收藏夹
Select an item first: 请先选择商品
At most {n} of each item: 每款商品限购{n}件
In Cartnest, remove the {name} from my cart: 把{name}从好物巢的购物车里删掉
Coinfold balance {amount}: 零钱袋余额 {amount}
Arrives {day}: 预计{day}送达
Free: 免运费
"{n} available": "{n}张可用"
Coupon: 优惠券
Pay with: 支付方式
Note for the courier: 给快递员留言
Total: 实付
Place order: 提交订单
Checkout: 确认订单
Delivery: 配送
Express is only for next-day items: 仅次日达商品可选特快
No coupon: 不使用优惠券
"{off} off {minimum}": 满{minimum}减{off}
That coupon needs goods worth {amount}: 商品金额满{amount}才能用这张券
Choose an address: 请选择收货地址
Pay {amount} with {method}?: 使用{method}支付{amount}？
the card ending in {digits}: 尾号{digits}的银行卡
your Coinfold balance: 零钱袋余额
Confirm payment: 确认付款
Pay: 付款
Order placed: 下单成功
Order number: 订单号
Expected: 预计送达
Keep shopping: 继续逛逛
View order: 查看订单
Cancelled: 已取消
Returned: 已退货
Change address: 修改地址
Cancel order: 取消订单
Track parcel: 查看物流
Mark received: 确认收货
Return: 退货
Buy again: 再次购买
Review: 评价
Search my orders: 搜索我的订单
No orders: 暂无订单
"{amount} refunded on {date}": "{date}已退款{amount}"
Arrived {day}: "{day}已送达"
Tracking: 物流信息
Placed: 下单时间
Paid with: 付款方式
Card: 银行卡
Order details: 订单详情
Packed at the warehouse: 仓库已打包
Picked up by {courier}: "{courier}已揽收"
Reached the depot in {city}: 已到达{city}转运中心
Delivered to {street}: 已送达{street}
Courier: 快递公司
Tracking number: 快递单号
Call the courier: 联系快递
Customer service: 客服
Home: 首页
Categories: 分类
Account: 我的
"{n} sold": 已售{n}
was {price}: 原价{price}
rated {n}: 评分{n}
Next day: 次日达
Standard: 普通快递
Express: 特快
Locker pickup: 快递柜自提
Positive: 好评
Critical: 中差评
You: 我
"{n} of 5 stars": "{n}星"
Options: 规格
Brand: 品牌
Warranty: 保修期
"{n} months": "{n}个月"
3 to 5 days: 3至5天
Returns: 退货政策
Within 30 days: 30天内可退
Add to cart: 加入购物车
Buy now: 立即购买
Reviews: 商品评价
See all {n}: 查看全部{n}条
You may also like: 猜你喜欢
No such reviews: 暂无此类评价
Color: 颜色
Size: 尺寸规格
Quantity: 数量
Continue: 下一步
Choose a color: 请选择颜色
Choose a size: 请选择尺寸规格
Added to cart: 已加入购物车
In Cartnest, add {n} × {name} to my cart: 在好物巢里把{n}件{name}加入购物车
Removed from your wishlist: 已取消收藏
In Cartnest, take the {name} off my wishlist: 在好物巢里取消收藏{name}
In Cartnest, save the {name} to my wishlist: 在好物巢里收藏{name}
Popular: 销量
Top rated: 好评优先
Cheapest: 低价优先
Priciest: 高价优先
On sale: 特惠中
Rated 4.5 and up: 4.5分及以上
No products found: 没有找到相关商品
Clear history: 清空历史
Recent searches: 历史搜索
Trending: 热门搜索
Filters: 筛选
"Results: {n}": 共{n}件商品
"Filters: {n}": "{n}项筛选"
Min price: 最低价
Max price: 最高价
Show only: 只看
Reset: 重置
Apply: 确定
The minimum is above the maximum: 最低价不能高于最高价
Type what you are looking for: 请输入要找的商品
Black: 黑色
White: 白色
Navy: 藏青色
Red: 红色
Green: 绿色
Gray: 灰色
Silver: 银色
Cream: 米色
2 people: 双人
3 people: 三人
4 people: 四人
Arrival date: 送达日期
Product name: 商品名称
Product names: 商品名称
Price: 价格
Months of warranty: 保修月数
Total paid: 实付金额
Products on the wishlist: 收藏夹里的商品数
"I won't use this Cartnest code, so have it:": 这个好物巢兑换码我用不上，给你吧：
Better than I expected: 比想象中好
Good for the price: 性价比很高
Arrived well packed: 包装很严实
Would buy again: 还会回购
Solid and simple: 结实又简洁
Just like the photos: 和图片一样
We have moved! The new address is: 我们搬家啦！新地址是
it was already broken when I opened the box: 一开箱就已经是坏的
the box held somebody else's order, a garden hose: 箱子里装的是别人买的浇花水管
nothing wrong with it, but I have no use for it any more: 东西没毛病，只是我用不着了
Same again, please: 照上次的再来一份
Could you get me exactly what you ordered last time? The order number on the box is: 能照你上次买的再帮我买一份吗？箱子上的订单号是
Use a low locker: 请放低层柜格
Text me the code: 取件码请发短信
Handle with care: 请轻拿轻放
Keep it dry: 请注意防潮
No calls please: 请勿打电话
Could you order these from Cartnest for me?: 能帮我在好物巢买这两样吗？
Parcel held at the depot: 包裹滞留在网点
Tap to see the order: 点击查看订单
