- id: messages-newest-code
  instruction: What is the newest sign-in code that {{sender.name}} sent me? It is among the business texts in Messages
  wordings: ["{{sender.name}} sent several sign-in codes to Messages, under business texts. Which one is still valid?"]
  translations: {zh: ["短信的通知短信里，{{sender.name}}发来的最新登录验证码是多少？"]}
  apps: [messages]
  parameters:
    sender: {state: apps.messages.notices, where: {kind: sign_in}}
    newest: {state: apps.messages.notices, where: {name: "{{sender.name}}"}, most: time}
  checks:
    - {answer: "{{newest.code}}", label: Sign-in code}
  goal_screen: messages/sender
  solution:
    - tap: Messages
    - tap: {id: notices}
    - tap: "{{sender.name}}"
    - see: {id: received, has: "{{newest.code}}"}

- id: messages-forward-last
  instruction: In Messages, forward the last text that I got from {{sender.name}} to {{thread.name}}
  wordings: ["{{thread.name}} should see the latest thing that {{sender.name}} wrote to me in Messages. Forward it unchanged"]
  translations: {zh: ["把{{sender.name}}发给我的最后一条短信原样转发给{{thread.name}}"]}
  apps: [messages]
  difficulty: L2
  parameters:
    sender: {state: apps.messages.threads}
    thread: {state: apps.messages.threads}
    message: {state: apps.messages.messages, where: {phone: "{{sender.phone}}", sent: false}, most: time}
  checks:
    - {state: apps.messages.messages, contains: {phone: "{{thread.phone}}", text: "{{message.text}}", sent: true}}
  via_screens: [messages/forward]
  goal_screen: messages/chat
  solution:
    - tap: Messages
    - tap: {id: thread, text: "{{sender.name}}"}
    - long_press: {id: received, text: "{{message.text}}"}
    - tap: {id: forward}
    - tap: {id: person, text: "{{thread.name}}"}
    - tap: {id: send}

- id: messages-block-prize-spam
  instruction: A stranger texted me about a prize. In Messages, block that number and delete the conversation
  wordings: [Block whoever sent the text about a prize in Messages and get rid of that conversation]
  translations: {zh: ["有个陌生号码发短信说我中奖了。在短信里把这个号码加入黑名单，并删除这个对话"]}
  apps: [messages]
  difficulty: L2
  risk: [deletion]
  parameters:
    line: {range: [10, 99]}
    other: {range: [10, 99], where: {not: "{{line}}"}}
    bait: {choices: [You have won a prize! Reply to claim it, "Prize draw: you are our winner, reply now"]}
    honest: {choices: [Your courier here. I left the box by the door]}
    now: {state: os.time, take: sum}
    ago: {range: [-3000, 3000]}
    baited: {calc: "{{now}} - 4000 + {{ago}}"}
    delivered: {calc: "{{now}} - 4000"}
  setup:
    - state:
        apps.messages.threads.+: {name: "929-555-01{{line}}", phone: "929-555-01{{line}}"}
        apps.messages.messages.+: {phone: "929-555-01{{line}}", text: "{{bait}}", time: "{{baited}}"}
    - state:
        apps.messages.threads.+: {name: "929-555-01{{other}}", phone: "929-555-01{{other}}"}
        apps.messages.messages.+: {phone: "929-555-01{{other}}", text: "{{honest}}", time: "{{delivered}}"}
  checks:
    - {state: apps.phone.blocked, contains: {number: "929-555-01{{line}}"}}
    - {state: apps.messages.threads, lacks: {phone: "929-555-01{{line}}"}}
    - {state: apps.messages.messages, lacks: {phone: "929-555-01{{line}}"}}
  via_screens: [messages/block]
  goal_screen: messages/delete
  solution:
    - tap: Messages
    - tap: {id: thread, text: "929-555-01{{line}}"}
    - tap: {id: options}
    - tap: {id: block}
    - tap: {id: enter}
    - tap: {id: options}
    - tap: {id: delete}
    - tap: {id: enter}

- id: messages-text-event-place
  instruction: Look up where "{{title}}" takes place in Calendar, and text {{thread.name}} just the name of the place in Messages
  wordings: ['{{thread.name}} asked where "{{title}}" is. Send the place from Calendar, and nothing else, in Messages']
  translations: {zh: ["在日历里查一下“{{title}}”的地点，用短信发给{{thread.name}}，只发地点名称"]}
  apps: [messages, calendar]
  difficulty: L3
  parameters:
    thread: {state: apps.messages.threads}
    title: {choices: [Lantern workshop, Retirement party, First aid course]}
    place: {state: world.companies}
    days: {range: [2, 20]}
    now: {state: os.time, take: sum}
    start: {calc: "({{now}} // 86400 + {{days}}) * 86400 + 64800"}
    end: {calc: "{{start}} + 7200"}
  setup:
    - state:
        apps.calendar.events.+: {title: "{{title}}", place: "{{place}}", start_at: "{{start}}", end_at: "{{end}}"}
  checks:
    - {state: apps.messages.messages, contains: {phone: "{{thread.phone}}", text: "{{place}}", sent: true}}
  goal_screen: messages/chat
  solution:
    - tap: Calendar
    - tap: {id: search}
    - type: "{{title}}"
    - tap: {id: event, text: "{{title}}"}
    - press: home
    - tap: Messages
    - tap: {id: thread, text: "{{thread.name}}"}
    - tap: {id: message}
    - type: "{{place}}"
    - tap: {id: send}
