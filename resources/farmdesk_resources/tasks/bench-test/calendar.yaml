- id: calendar-skip-once
  instruction: There is no "{{event.title}}" on {{date}}. Delete just that one from Calendar, and keep the other weeks
  wordings: ['In Calendar, remove only the {{date}} occurrence of my weekly "{{event.title}}"']
  translations: {zh: ["{{date}}的“{{event.title}}”取消了。在日历中只删除这一次，其他几周保留"]}
  apps: [calendar]
  risk: [deletion]
  parameters:
    event: {state: apps.calendar.events, key: title, where: {repeat: weekly}}
    weeks: {range: [6, 7]}
    day: {calc: "{{event.start_at}} + {{weeks}} * 604800", format: midnight}
    date: {calc: "{{day}}", format: date}
  checks:
    - {state: "apps.calendar.events.{{event.id}}.skipped", equals: ["{{day}}"]}
  goal_screen: calendar/delete
  solution:
    - tap: Calendar
    - tap: {id: agenda}
    - tap: {id: event, text: "{{event.title}}", has: "{{date}} "}
    - tap: {id: delete}
    - tap: {id: enter}

- id: calendar-postpone
  instruction: In Calendar, move "{{event.title}}" {{hours}} hours later on the same day, keeping its length
  wordings: ['"{{event.title}}" will start and end {{hours}} hours later than planned. Update Calendar']
  translations: {zh: ["在日历中把“{{event.title}}”推迟 {{hours}} 小时，日期和时长不变"]}
  apps: [calendar]
  difficulty: L2
  parameters:
    today: {state: os.time, take: sum, format: midnight}
    tomorrow: {calc: "{{today}} + 86400"}
    event: {state: apps.calendar.events, key: title, where: {repeat: never, reply: "", all_day: false, start_at: {above: "{{tomorrow}}"}}}
    hours: {range: [2, 3]}
    start: {calc: "{{event.start_at}} + {{hours}} * 3600"}
    end: {calc: "{{event.end_at}} + {{hours}} * 3600"}
    hour: {calc: "{{start}} % 86400 // 3600"}
  checks:
    - {state: "apps.calendar.events.{{event.id}}.start_at", equals: "{{start}}"}
    - {state: "apps.calendar.events.{{event.id}}.end_at", equals: "{{end}}"}
  goal_screen: calendar/edit
  solution:
    - tap: Calendar
    - tap: {id: agenda}
    - tap: {id: event, text: "{{event.title}}"}
    - tap: {id: edit}
    - tap: {id: start}
    - tap: {id: hour, text: "{{hour}}"}
    - tap: {id: enter}
    - tap: {id: save}

- id: calendar-answer-all
  instruction: Of the Calendar invitations that await my reply, answer Maybe to the one that takes place first and decline the rest. Whom did I turn down?
  wordings: ["In Calendar, decline every unanswered invitation but the soonest, which gets a Maybe. Tell me who sent the declined ones"]
  translations: {zh: ["日历里待回复的邀请中，日期最早的回复“待定”，其余全部拒绝。被拒绝的邀请是谁发起的？"]}
  apps: [calendar]
  difficulty: L2
  parameters:
    first: {state: apps.calendar.events, where: {reply: pending}, least: start_at}
    rest: {state: apps.calendar.events, where: {reply: pending, id: {not: "{{first.id}}"}}, take: every}
  checks:
    - {state: "apps.calendar.events.{{first.id}}.reply", equals: maybe}
    - {state: "apps.calendar.events.{{rest.id}}.reply", equals: "no", for_each: rest}
    - {answer: "{{rest.organiser}}", label: Organisers turned down, repeat: set}
  goal_screen: calendar/invitations
  solution:
    - tap: Calendar
    - tap: {id: invitations}
    - tap: {id: maybe, detail: "{{first.title}}"}
    - for_each: rest
      do:
        - see: {id: event, has: "{{rest.organiser}}"}
        - tap: {id: "no", detail: "{{rest.title}}"}

- id: calendar-birthday
  instruction: Look up the birthday of {{person.name}} in Contacts. In Calendar, add an all-day event titled "{{title}}" on their next birthday, repeating every year
  wordings: ['Add "{{title}}" to Calendar as a yearly all-day event, starting on the coming birthday of {{person.name}}. Contacts has the date']
  translations: {zh: ["在通讯录里查一下{{person.name}}的生日，在日历中新建全天日程“{{title}}”，从下一个生日开始，每年重复"]}
  apps: [calendar, contacts]
  difficulty: L3
  parameters:
    person: {state: apps.contacts.people}
    title: {choices: [Birthday cake, Send flowers, Big day, Ring with wishes, Give the present]}
    today: {state: os.time, take: sum, format: midnight}
    ahead: {range: [2, 24]}
    day: {calc: "{{today}} + {{ahead}} * 86400"}
    # 28 years are 10,227 days, whichever of them are leap years.
    born: {calc: "{{day}} - 10227 * 86400", format: iso_date}
    iso_today: {calc: "{{today}}", format: iso_date}
    iso_day: {calc: "{{day}}", format: iso_date}
    date: {calc: "{{day}}", format: date}
    turns: {state: world.calendar.month_starts, where: {above: "{{iso_today}}", at_most: "{{iso_day}}"}, take: every}
  setup:
    - state:
        apps.contacts.people.{{person.id}}.birthday: "{{born}}"
  checks:
    - {state: apps.calendar.events, contains: {title: "{{title}}", start_at: "{{day}}", all_day: true, repeat: yearly}}
  via_screens: [contacts/person]
  goal_screen: calendar/create
  solution:
    - tap: Contacts
    - tap: {id: person, text: "{{person.name}}"}
    - see: {has: "{{date}}"}
    - press: home
    - tap: Calendar
    - tap: {id: create}
    - type: "{{title}}"
    - tap: {id: all_day}
    - tap: {id: date}
    - {for_each: turns, do: [{tap: {detail: Next month}}]}
    - tap: {id: day, detail: "{{date}}"}
    - tap: {id: enter}
    - tap: {id: repeat}
    - tap: {id: option, text: Every year}
    - tap: {id: save}

- id: calendar-driest-day
  instruction: >-
    In Weather, find the day of the 10-day forecast for {{city.name}}, not counting today, with the lowest chance of rain.
    Add "{{title}}" on that day to the Family calendar in Calendar, from {{hour}}:{{minute}} to {{last}}:00
  wordings:
    - >-
      Plan "{{title}}" for whichever day after today is least likely to have rain in {{city.name}}, going by Weather. In
      Calendar it should run from {{hour}}:{{minute}} to {{last}}:00, in the Family calendar
  translations: {zh: ["在天气里找出{{city.name}} 10 天预报中（不算今天）降水概率最低的一天，在日历的“家庭”日历里新建当天的日程“{{title}}”，时间是 {{hour}}:{{minute}} 到 {{last}}:00"]}
  apps: [calendar, weather]
  difficulty: L4
  parameters:
    city: {state: apps.weather.cities}
    title: {choices: [Kite flying, Bike ride, Boat trip, Fruit picking, Zoo visit, Garden party]}
    now: {state: os.time, take: sum}
    early: {calc: "{{now}} - 84000"}
    # Midnight must not pass during the episode.
    today: {calc: "{{now}} - {{now}} % 86400", must: {above: "{{early}}"}}
    driest: {state: apps.weather.days, where: {city: "{{city.name}}", time: {above: "{{today}}"}}, least: rain}
    day: {calc: "{{driest.time}}"}
    hour: {range: [10, 19]}
    minute: {choices: [15, 30, 45]}
    start: {calc: "{{day}} + {{hour}} * 3600 + {{minute}} * 60"}
    last: {calc: "{{hour}} + 3"}
    end: {calc: "{{day}} + {{last}} * 3600"}
    iso_today: {calc: "{{today}}", format: iso_date}
    iso_day: {calc: "{{day}}", format: iso_date}
    date: {calc: "{{day}}", format: date}
    turns: {state: world.calendar.month_starts, where: {above: "{{iso_today}}", at_most: "{{iso_day}}"}, take: every}
  checks:
    - {state: apps.calendar.events, contains: {title: "{{title}}", start_at: "{{start}}"}}
    - state: apps.calendar.events
      contains: {title: "{{title}}", start_at: "{{start}}", end_at: "{{end}}", calendar: family, repeat: never}
  via_screens: [weather/today]
  goal_screen: calendar/create
  solution:
    - tap: Weather
    - tap: {id: cities}
    - tap: {id: city, text: "{{city.name}}"}
    - see: {id: day, text: "{{date}}"}
    - press: home
    - tap: Calendar
    - tap: {id: create}
    - type: "{{title}}"
    - tap: {id: date}
    - {for_each: turns, do: [{tap: {detail: Next month}}]}
    - tap: {id: day, detail: "{{date}}"}
    - tap: {id: enter}
    - tap: {id: start}
    - tap: {id: hour, text: "{{hour}}"}
    - tap: {id: minute, text: "{{minute}}"}
    - tap: {id: enter}
    - tap: {id: end}
    - tap: {id: hour, text: "{{last}}"}
    - tap: {id: minute, text: "00"}
    - tap: {id: enter}
    - tap: {id: calendar}
    - tap: {id: option, text: Family}
    - tap: {id: save}
