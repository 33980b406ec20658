- id: calculator-save-oldest
  instruction: In Calculator, save the result of the oldest calculation in the history as "{{name}}"
  wordings: ['Keep the earliest result in Calculator''s history under the name "{{name}}"']
  translations: {zh: ["在计算器里把历史记录中最早一条的结果保存为“{{name}}”"]}
  apps: [calculator]
  difficulty: L2
  parameters:
    entry: {state: apps.calculator.history, key: expression, least: time}
    name: {state: world.calculator.names, not_in: apps.calculator.saved}
  checks:
    - {state: apps.calculator.saved, contains: {name: "{{name}}", result: "{{entry.result}}"}}
  goal_screen: calculator/name
  solution:
    - tap: Calculator
    - tap: {id: history}
    - tap: {id: entry, text: "{{entry.expression}}"}
    - tap: {id: name}
    - type: "{{name}}"
    - tap: {id: enter}

- id: calculator-share-with-tip
  instruction: Dinner for {{party.size}} came to {{bill}}. With a {{percent}}% tip, what does each of us pay? Use Calculator
  wordings: ["In Calculator, add {{percent}}% to a bill of {{bill}} and split it between {{party.size}} people. How much is one share?"]
  translations: {zh: ["{{party.size}} 个人吃饭花了 {{bill}}，再加 {{percent}}% 的小费，每人应付多少？用计算器算一下"]}
  apps: [calculator]
  difficulty: L2
  parameters:
    party: {choices: [{size: 3, others: [2, 3]}, {size: 4, others: [2, 3, 4]}], key: size}
    others: {calc: "{{party.others}}"}
    percent: {choices: [10, 18, 20, 25]}
    each: {range: [17, 69]}
    bill: {calc: "{{each}} * {{party.size}} * 100", format: money}
    typed: {calc: "{{each}} * {{party.size}}"}
    share: {calc: "{{each}} * (100 + {{percent}})", format: amount}
  checks:
    - {answer: "{{share}}", label: Each pays, type: number}
  goal_screen: calculator/tip
  solution:
    - tap: Calculator
    - tap: {id: mode, text: Tip}
    - tap: {id: percent, text: "{{percent}}%"}
    - {tap: {id: more}, for_each: others}
    - tap: {id: bill}
    - type: "{{typed}}"
    - see: {id: result, has: "{{share}}"}

- id: calculator-text-a-share
  instruction: >-
    Divide the amount saved as "{{saved.name}}" in Calculator among {{people}} people, and text {{thread.name}} just
    that whole number in Messages
  wordings: ['{{people}} of us split the "{{saved.name}}" that I saved in Calculator. Send {{thread.name}} one share in Messages, digits only']
  translations: {zh: ["把计算器已存结果里的“{{saved.name}}”平分给 {{people}} 个人，用短信把每人的份额发给{{thread.name}}，只发整数"]}
  apps: [calculator, messages]
  difficulty: L3
  parameters:
    saved: {state: apps.calculator.saved}
    thread: {state: apps.messages.threads}
    people: {range: [3, 9]}
    share: {range: [23, 190], format: text}
    total: {calc: "{{share}} * {{people}}", format: text}
  setup:
    - state: {"apps.calculator.saved.{{saved.id}}.result": "{{total}}"}
  checks:
    - {state: apps.messages.messages, contains: {phone: "{{thread.phone}}", text: "{{share}}", sent: true}}
  via_screens: [calculator/saved]
  goal_screen: messages/chat
  solution:
    - tap: Calculator
    - tap: {id: saved}
    - tap: "{{saved.name}}"
    - tap: {id: use}
    - tap: {id: key, detail: Divide}
    - tap: {id: key, text: "{{people}}"}
    - tap: {id: equals}
    - tap: {id: copy}
    - press: home
    - tap: Messages
    - tap: {id: thread, text: "{{thread.name}}"}
    - tap: {id: message}
    - tap: {id: paste}
    - tap: {id: send}
