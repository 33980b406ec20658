Weather in {city}: "{city}天气"
In Weather, turn off {name}: 在天气中关闭“{name}”
In Weather, turn on {name}: 在天气中开启“{name}”
Weather: 天气
Your forecast is ready: 今日天气已更新
See what the next ten days will bring.: 看看未来十天的天气吧。
Going out?: 要出门吗？
Check the hourly forecast first.: 先看看逐小时预报。
That city is already saved: 已添加过该城市
In Weather, add {city} to my cities: 在天气中添加城市“{city}”
It is already the default: 已经是默认城市
In Weather, make {city} the default city: 在天气中把“{city}”设为默认城市
Make another city the default first: 请先把其他城市设为默认
In Weather, remove {city} from my cities: 在天气中移除城市“{city}”
In Weather, show temperatures in {unit}: 在天气中把温度单位改为{unit}
In Weather, show wind speeds in {unit}: 在天气中把风速单位改为{unit}
Weather warnings: 天气预警
Rain alerts: 降雨提醒
Morning forecast: 早间天气
Default: 默认
Warning: 有预警
Add city: 添加城市
Search for a city: 搜索城市
No matching cities: 没有找到相关城市
Set as default: 设为默认城市
"{name} will leave your saved cities.": “{name}”将从城市列表中移除。
Remove this city?: 移除此城市？
Temperature: 温度单位
Wind speed: 风速单位
Notifications: 通知
Clear: 晴
Partly cloudy: 多云
Overcast: 阴
Rain: 雨
Stormy: 雷阵雨
Snow: 雪
Celsius (°C): 摄氏度（°C）
Fahrenheit (°F): 华氏度（°F）
km/h: 公里/时
mph: 英里/时
m/s: 米/秒
Good: 优
A fine day to be outdoors.: 空气很好，适合户外活动。
Moderate: 良
Fine for most people.: 大多数人可以正常活动。
Poor: 轻度污染
People with asthma should take it easy outdoors.: 敏感人群应减少户外运动。
Unhealthy: 中度污染
Keep windows shut, and exercise indoors.: 请关好门窗，改在室内运动。
High {high}, low {low}: 最高 {high}，最低 {low}
"{n}% chance of rain": 降水概率 {n}%
Yellow warning: 黄色预警
Orange warning: 橙色预警
Hourly forecast: 逐小时预报
Cities: 城市管理
Settings: 设置
"{n} weather warnings": "{n} 条天气预警"
Air quality: 空气质量
10-day forecast: 10 天预报
Next 24 hours: 未来 24 小时
Chance of rain: 降水概率
Wind: 风速
Humidity: 湿度
UV index: 紫外线指数
Sunrise: 日出
Sunset: 日落
Air quality index: 空气质量指数
Ozone: 臭氧
Nitrogen dioxide: 二氧化氮
Pollutants: 污染物
Coming days: 未来几天
No warnings: 暂无预警
Lightning and sudden downpours. Stay off open ground and water.: 将有雷电和短时强降水，请远离空旷地带和水面。
Gusts may bring down branches. Tie down loose things outdoors.: 阵风可能吹断树枝，请加固室外物品。
Roads will be slippery. Allow more time for journeys.: 路面湿滑，出行请预留充足时间。
Drink often, and keep out of the midday sun.: 请多喝水，避免正午外出。
Port Alden: 临港
West Coast: 西海岸
Gull Bay: 海鸥湾
Saltmere: 盐汀
Brightwater: 明水湾
Cape Lorne: 罗角
Dunhaven: 沙港
Seacliff: 海崖
Tidewell: 潮安里
Harrowfield: 苍原
Northern Highlands: 北部高原
Frostholm: 霜岭
Pinecrest: 松岗
Eagle Notch: 鹰关
Stonefell: 石峰
Highmoor: 高泽
Larchfell: 落松坡
Winterby: 冬屯
Kingsbridge: 王桥
Central Valley: 中部河谷
Millrace: 磨溪
Ashwater: 白蜡渡
Elmstead: 榆庄
Oakhollow: 橡谷
Riverlea: 河湾镇
Fernwick: 蕨林
Willowby: 柳浦
Sunderra: 阳川
Southern Plains: 南部平原
Redmesa: 红台
Palmera: 椰城
Goldacre: 金田
Vinemount: 葡萄岭
Amberley: 琥珀镇
Citrus Falls: 橘泉
Dryden Wells: 旱井
Thunderstorms: 雷电预警
Strong wind: 大风预警
Snow and ice: 道路结冰预警
Extreme heat: 高温预警
Windier city: 风更大的城市
Wind speed in km/h: 风速（公里/时）
Wet days: 可能下雨的日期
High in °C: 最高气温（°C）
