- id: calculator-convert-units
  instruction: Use the converter in Calculator to turn {{value}} {{unit.name}} into {{unit.target}}. Give all the decimals that it shows
  wordings: ["How many {{unit.target}} are {{value}} {{unit.name}}, to four decimal places? Calculator can convert it"]
  translations: {zh: ["用计算器把 {{value}} {{unit.name}}换算成{{unit.target}}，保留四位小数"]}
  apps: [calculator]
  difficulty: L2
  parameters:
    unit:
      choices:
        - {name: Meters, kind: Length, target: Miles, per: 1609.344}
        - {name: Feet, kind: Length, target: Miles, per: 5280}
        - {name: Grams, kind: Weight, target: Pounds, per: 453.59237}
        - {name: Milliliters, kind: Volume, target: US gallons, per: 3785.411784}
    value: {range: [1200, 1900]}
    result: {calc: "({{value}} * 10000 / {{unit.per}} + 0.5) // 1 / 10000"}
  checks:
    - {answer: "{{result}}", label: Result, type: number}
  goal_screen: calculator/convert
  solution:
    - tap: Calculator
    - tap: {id: mode, text: Convert}
    - tap: {id: kind, text: "{{unit.kind}}"}
    - tap: {id: source}
    - tap: {id: unit, text: "{{unit.name}}"}
    - tap: {id: value}
    - type: "{{value}}"
    - see: {id: result, text: "{{result}}"}

- id: calculator-sum-times
  instruction: "{{a}}{{b}} adults and {{c}}{{d}} children each need a ticket at {{e}}{{f}}. What is the total? Work it out in Calculator"
  wordings: ["In Calculator, add {{a}}{{b}} and {{c}}{{d}}, and multiply the sum by {{e}}{{f}}. What do you get?"]
  translations: {zh: ["{{a}}{{b}} 个大人和 {{c}}{{d}} 个孩子每人一张票，每张 {{e}}{{f}} 元，一共多少钱？用计算器算一下"]}
  apps: [calculator]
  difficulty: L3
  parameters:
    a: {range: [2, 9]}
    b: {range: [1, 9]}
    c: {range: [1, 9]}
    d: {range: [1, 9]}
    e: {range: [1, 7]}
    f: {range: [2, 9]}
    keys: {choices: [["(", "{{a}}", "{{b}}", "+", "{{c}}", "{{d}}", ")", "×", "{{e}}", "{{f}}"]]}
    total: {calc: "({{a}}{{b}} + {{c}}{{d}}) * {{e}}{{f}}"}
  checks:
    - {answer: "{{total}}", label: Total, type: number}
  goal_screen: calculator/keys
  solution:
    - tap: Calculator
    - {tap: {id: key, text: "{{keys}}"}, for_each: keys}
    - tap: {id: equals}
    - see: {id: result, text: "{{total}}"}

- id: calculator-spread-of-charges
  instruction: >-
    {{high.name}} texts me each card charge in Messages. In Calculator, take the smallest charge from the largest, and
    save the result as "{{name}}". A refund is not a charge
  wordings:
    - >-
      Among the texts from {{high.name}} in Messages, find the highest and the lowest charge, leaving out refunds. Work
      out the difference in Calculator and save it under the name "{{name}}"
  translations: {zh: ["{{high.name}}会用短信通知每笔消费。在计算器里用最大的一笔减去最小的一笔，把结果保存为“{{name}}”。退款不算消费"]}
  apps: [calculator, messages]
  difficulty: L4
  parameters:
    name: {choices: [Spending gap, Price spread, Card difference]}
    high: {state: apps.messages.notices, where: {kind: charge}, most: cents}
    low: {state: apps.messages.notices, where: {kind: charge}, least: cents}
    h1: {calc: "{{high.cents}} // 1000"}
    h2: {calc: "{{high.cents}} // 100 % 10"}
    h3: {calc: "{{high.cents}} // 10 % 10"}
    h4: {calc: "{{high.cents}} % 10"}
    l1: {calc: "{{low.cents}} // 1000"}
    l2: {calc: "{{low.cents}} // 100 % 10"}
    l3: {calc: "{{low.cents}} // 10 % 10"}
    l4: {calc: "{{low.cents}} % 10"}
    keys: {choices: [["{{h1}}", "{{h2}}", ".", "{{h3}}", "{{h4}}", "−", "{{l1}}", "{{l2}}", ".", "{{l3}}", "{{l4}}"]]}
    gap: {calc: "({{high.cents}} - {{low.cents}}) / 100", format: text}
  checks:
    - {state: apps.calculator.saved, contains: {name: "{{name}}", result: "{{gap}}"}}
  via_screens: [messages/sender]
  goal_screen: calculator/name
  solution:
    - tap: Messages
    - tap: {id: notices}
    - tap: "{{high.name}}"
    - press: home
    - tap: Calculator
    - {tap: {id: key, text: "{{keys}}"}, for_each: keys}
    - tap: {id: equals}
    - tap: {id: history}
    - tap: {id: entry}
    - tap: {id: name}
    - type: "{{name}}"
    - tap: {id: enter}
