Calculator: 计算器
Calculate: 计算
Convert: 换算
Tip: 小费
Clear: 清除
Equals: 等于
Plus: 加
Minus: 减
Multiply: 乘
Divide: 除
History: 历史记录
Saved results: 已存结果
Decimal places: 小数位数
No calculations yet: 还没有计算记录
Use in a calculation: 用于计算
Save with a name: 命名并保存
Save results from History: 可在历史记录中保存结果
Name: 名称
Clear history?: 清除历史记录？
Saved results will be kept.: 已存结果会保留。
Can't divide by 0: 除数不能为 0
Incomplete expression: 算式不完整
Too large: 数值过大
Nothing to copy: 没有可复制的内容
Saved: 已保存
Enter a name: 请输入名称
Length: 长度
Weight: 重量
Volume: 体积
Temperature: 温度
Swap units: 互换单位
From: 原单位
To: 目标单位
Value: 数值
Result: 结果
Choose a unit: 选择单位
Bill: 账单金额
People: 人数
Each pays: 每人应付
Total: 合计
Make Calculator round results to {n} decimal places: 把计算器的小数位数设为 {n}
In Calculator's history, save the result of {sum} as "{name}": 在计算器的历史记录里，把 {sum} 的结果保存为“{name}”
In Calculator, delete the saved result "{name}": 在计算器里删除已存结果“{name}”
Meters: 米
Kilometers: 千米
Centimeters: 厘米
Miles: 英里
Yards: 码
Feet: 英尺
Inches: 英寸
Kilograms: 千克
Grams: 克
Pounds: 磅
Ounces: 盎司
Liters: 升
Milliliters: 毫升
US gallons: 美制加仑
US cups: 美制杯
Celsius: 摄氏度
Fahrenheit: 华氏度
Kelvin: 开尔文
Rent share: 分摊房租
Paint budget: 油漆预算
Fuel per month: 每月油费
Holiday fund: 旅游基金
Fence length: 围栏长度
Gift pool: 礼物份子钱
Tile count: 瓷砖数量
Weekly shop: 每周采购
Bike repair: 修车费
Club fees: 会费
Spending gap: 消费差额
Price spread: 价差
Card difference: 刷卡差额
