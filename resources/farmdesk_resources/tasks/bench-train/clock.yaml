- id: clock-alarm-time
  instruction: What time is my {{alarm.label}} alarm in Clock set for?
  wordings: ['When does the alarm labelled "{{alarm.label}}" in Clock ring?']
  translations: {zh: ["时钟里的“{{alarm.label}}”闹钟设在几点？"]}
  apps: [clock]
  parameters:
    alarm: {state: apps.clock.alarms, key: label}
    time: {calc: "{{alarm.hour}} * 3600 + {{alarm.minute}} * 60", format: time}
  checks:
    - {answer: "{{time}}", type: time}
  goal_screen: clock/alarms
  solution:
    - tap: Clock
    - see: "{{alarm.label}}"

- id: clock-sound-and-snooze
  instruction: In Clock, give my {{alarm.label}} alarm the sound "{{sound}}" and a snooze of {{minutes}} minutes
  wordings: ['Make the "{{alarm.label}}" alarm in Clock play "{{sound}}", and snooze for {{minutes}} minutes']
  translations: {zh: ["在时钟里把“{{alarm.label}}”闹钟的铃声设为“{{sound}}”，稍后提醒间隔设为 {{minutes}} 分钟"]}
  apps: [clock]
  difficulty: L2
  parameters:
    alarm: {state: apps.clock.alarms, key: label}
    sound: {state: world.ringtones, not_in: "apps.clock.alarms.{{alarm.id}}.sound"}
    minutes: {choices: [3, 20, 30]}
    snooze: {calc: "{{minutes}}", format: span}
  checks:
    - {state: "apps.clock.alarms.{{alarm.id}}.sound", equals: "{{sound}}"}
    - {state: "apps.clock.alarms.{{alarm.id}}.snooze", equals: "{{minutes}}"}
  goal_screen: clock/alarm
  solution:
    - tap: Clock
    - tap: {id: alarm, text: "{{alarm.label}}"}
    - tap: {id: sound}
    - tap: "{{sound}}"
    - tap: {id: snooze}
    - tap: {id: option, text: "{{snooze}}"}

- id: clock-start-timer
  instruction: Start a timer for {{minutes}} minutes in Clock
  wordings: ["The bread needs {{minutes}} minutes in the oven. Start a timer for that in Clock"]
  translations: {zh: ["在时钟里开始一个 {{minutes}} 分钟的计时器"]}
  apps: [clock]
  difficulty: L2
  parameters:
    minutes: {range: [12, 58]}
    tens: {calc: "{{minutes}} // 10"}
    ones: {calc: "{{minutes}} % 10"}
    seconds: {calc: "{{minutes}} * 60"}
  checks:
    - {state: apps.clock.timer_length, equals: "{{seconds}}"}
    - {state: apps.clock.timer_ends, equals: {above: 0}}
  goal_screen: clock/timer
  solution:
    - tap: Clock
    - tap: {id: timer}
    - tap: {id: digit, text: "{{tens}}"}
    - tap: {id: digit, text: "{{ones}}"}
    - tap: {id: digit, text: "00"}
    - tap: {id: start}

- id: clock-alarm-before-check-up
  instruction: The dentist left a voicemail in Phone with a new time. Add an alarm in Clock for {{lead}} minutes before it
  wordings: ["Check the voicemail from Eastlight Dental in Phone, and set a new alarm in Clock {{lead}} minutes ahead of my check-up"]
  translations: {zh: ["东明口腔在电话的语音信箱里留言改了时间。在时钟里新建一个闹钟，比新时间早 {{lead}} 分钟"]}
  apps: [clock, phone]
  difficulty: L3
  parameters:
    lead: {choices: [20, 25, 40, 45, 50, 75, 90]}
    voicemail: {state: apps.phone.voicemails, where: {topic: dentist}, most: time}
    hour: {calc: "({{voicemail.figure}} // 60 - {{lead}}) // 60"}
    minute: {calc: "({{voicemail.figure}} // 60 - {{lead}}) % 60"}
    clashes: {state: apps.clock.alarms, where: {hour: "{{hour}}", minute: "{{minute}}"}, take: count, must: {below: 1}}
  checks:
    - {state: apps.clock.alarms, contains: {hour: "{{hour}}", minute: "{{minute}}", enabled: true}}
  via_screens: [phone/message]
  goal_screen: clock/new_alarm
  solution:
    - tap: Phone
    - tap: {id: voicemail}
    - tap: {id: message, text: "{{voicemail.name}}"}
    - see: {id: transcript}
    - press: home
    - tap: Clock
    - tap: {id: add_alarm}
    - type: "{{hour}}"
    - tap: {id: minute}
    - type: "{{minute}}"
    - tap: {id: enter}

- id: clock-call-abroad
  instruction: >-
    {{thread.name}} texted me in Messages from abroad. Add their city to the world clock in Clock, and set an alarm
    labelled "{{label}}" for when they want me to call, in my own time
  wordings:
    - >-
      Read the last text from {{thread.name}} in Messages. In Clock, put the city that they are in on the world clock,
      work out what their call time is here, and add an alarm for it with the label "{{label}}"
  translations: {zh: ["{{thread.name}}从外地发来了短信。把对方所在的城市添加到时钟的世界时钟，再把对方约的通话时间换算成我这里的时间，设一个标签为“{{label}}”的闹钟"]}
  apps: [clock, messages]
  difficulty: L4
  parameters:
    now: {state: os.time}
    thread: {state: apps.messages.threads}
    city:
      state: world.cities
      not_in: apps.clock.cities
      where: {offset_minutes: {in: [-480, -420, -360, -300, -180, 120, 180, 240, 420, 480, 540]}}
    label: {choices: [Long-distance call, Catch-up call]}
    greeting: {choices: [Greetings from]}
    wish: {choices: [Call me when my clock here says]}
    there: {range: [10, 21]}
    minute: {choices: [15, 30, 45]}
    hour: {calc: "({{there}} - {{city.offset_minutes}} // 60) % 24"}
  setup:
    - state:
        apps.messages.messages.+: {phone: "{{thread.phone}}", time: "{{now}}", text: "{{greeting}} {{city.name}}! {{wish}} {{there}}:{{minute}}"}
  checks:
    - {state: apps.clock.cities, contains: {name: "{{city.name}}"}}
    - {state: apps.clock.alarms, contains: {hour: "{{hour}}", minute: "{{minute}}", label: "{{label}}", enabled: true}}
  via_screens: [messages/chat, clock/add_city]
  goal_screen: clock/label
  solution:
    - tap: Messages
    - tap: {id: thread, text: "{{thread.name}}"}
    - press: home
    - tap: Clock
    - tap: {id: world}
    - tap: {id: add_city}
    - type: "{{city.name}}"
    - tap: {id: result, text: "{{city.name}}"}
    - see: {id: city, text: "{{city.name}}"}
    - tap: {id: alarms}
    - tap: {id: add_alarm}
    - type: "{{hour}}"
    - tap: {id: minute}
    - type: "{{minute}}"
    - tap: {id: enter}
    - tap: {id: alarm, text: Alarm}
    - tap: {id: label}
    - type: "{{label}}"
    - tap: {id: enter}
