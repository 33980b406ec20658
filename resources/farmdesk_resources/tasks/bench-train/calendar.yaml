- id: calendar-accept
  instruction: In Calendar, accept the invitation from {{event.organiser}}
  wordings: ["{{event.organiser}} sent me an invitation in Calendar. Say that I am coming"]
  translations: {zh: ["在日历中接受{{event.organiser}}发来的邀请"]}
  apps: [calendar]
  parameters:
    event: {state: apps.calendar.events, key: organiser, where: {reply: pending}}
  checks:
    - {state: "apps.calendar.events.{{event.id}}.reply", equals: "yes"}
  goal_screen: calendar/invitations
  solution:
    - tap: Calendar
    - tap: {id: invitations}
    - tap: {id: "yes", detail: "{{event.title}}"}

- id: calendar-length
  instruction: How long is "{{event.title}}" in my Calendar?
  wordings: ['How much time does Calendar set aside for "{{event.title}}"?']
  translations: {zh: ["日历里的“{{event.title}}”要持续多久？"]}
  apps: [calendar]
  parameters:
    today: {state: os.time, take: sum, format: midnight}
    tomorrow: {calc: "{{today}} + 86400"}
    event: {state: apps.calendar.events, key: title, where: {repeat: never, reply: "", all_day: false, start_at: {above: "{{tomorrow}}"}}}
    length: {calc: "({{event.end_at}} - {{event.start_at}}) // 60", format: span}
    end: {calc: "{{event.end_at}}", format: time}
  checks:
    - {answer: "{{length}}", label: Length, type: duration}
  goal_screen: calendar/event
  solution:
    - tap: Calendar
    - tap: {id: agenda}
    - tap: {id: event, text: "{{event.title}}"}
    - see: {id: when, has: "{{end}}"}

- id: calendar-add-guest
  instruction: In Calendar, add {{person.name}} to the guests of "{{event.title}}"
  wordings: ['Invite {{person.name}} to my "{{event.title}}" event in Calendar as well']
  translations: {zh: ["在日历中把{{person.name}}添加为“{{event.title}}”的参与人"]}
  apps: [calendar]
  difficulty: L2
  parameters:
    today: {state: os.time, take: sum, format: midnight}
    tomorrow: {calc: "{{today}} + 86400"}
    person: {state: apps.contacts.people}
    event: {state: apps.calendar.events, key: title, where: {repeat: never, reply: "", all_day: false, start_at: {above: "{{tomorrow}}"}, guests: {not: {has: "{{person.name}}"}}}}
  checks:
    - {state: "apps.calendar.events.{{event.id}}.guests", contains: "{{person.name}}"}
  goal_screen: calendar/edit
  solution:
    - tap: Calendar
    - tap: {id: agenda}
    - tap: {id: event, text: "{{event.title}}"}
    - tap: {id: edit}
    - tap: {id: guests}
    - tap: {id: guest, text: "{{person.name}}"}
    - tap: {id: done}
    - tap: {id: save}

- id: calendar-list-day
  instruction: What is in my Calendar on {{date}}? List the titles from first to last
  wordings: ["Give me the titles of all my Calendar events on {{date}}, in the order in which they start"]
  translations: {zh: ["日历里{{date}}有哪些日程？按时间先后列出标题"]}
  apps: [calendar]
  difficulty: L2
  parameters:
    today: {state: os.time, take: sum, format: midnight}
    tomorrow: {calc: "{{today}} + 86400"}
    event: {state: apps.calendar.events, key: title, where: {repeat: never, reply: "", all_day: false, start_at: {above: "{{tomorrow}}"}}}
    day: {calc: "{{event.start_at}}", format: midnight}
    night: {calc: "{{day}} + 86400"}
    events:
      state: apps.calendar.events
      where: {start_at: {at_least: "{{day}}", below: "{{night}}"}}
      least: start_at
      take: every
      must: {size: {at_least: 3}}
    iso_today: {calc: "{{today}}", format: iso_date}
    iso_day: {calc: "{{day}}", format: iso_date}
    date: {calc: "{{day}}", format: date}
    turns: {state: world.calendar.month_starts, where: {above: "{{iso_today}}", at_most: "{{iso_day}}"}, take: every}
  checks:
    - {answer: "{{events.title}}", label: Events, repeat: sequence}
  goal_screen: calendar/month
  solution:
    - tap: Calendar
    - {for_each: turns, do: [{tap: {detail: Next month}}]}
    - tap: {id: day, detail: "{{date}}"}
    - {for_each: events, do: [{see: {id: event, text: "{{events.title}}"}}]}

- id: calendar-add-event
  instruction: Add "{{title}}" to my Calendar on {{date}}, starting at {{hour}}:{{minute}}
  wordings: ['In Calendar, create an event titled "{{title}}" for {{hour}}:{{minute}} on {{date}}']
  translations: {zh: ["在日历中新建日程“{{title}}”，{{date}} {{hour}}:{{minute}} 开始"]}
  apps: [calendar]
  difficulty: L3
  parameters:
    title: {state: world.calendar.new_titles}
    today: {state: os.time, take: sum, format: midnight}
    ahead: {range: [2, 24]}
    day: {calc: "{{today}} + {{ahead}} * 86400"}
    hour: {range: [10, 19]}
    minute: {choices: [15, 30, 45]}
    start: {calc: "{{day}} + {{hour}} * 3600 + {{minute}} * 60"}
    iso_today: {calc: "{{today}}", format: iso_date}
    iso_day: {calc: "{{day}}", format: iso_date}
    date: {calc: "{{day}}", format: date}
    turns: {state: world.calendar.month_starts, where: {above: "{{iso_today}}", at_most: "{{iso_day}}"}, take: every}
  checks:
    - {state: apps.calendar.events, contains: {title: "{{title}}", start_at: "{{start}}", repeat: never, guests: []}}
  goal_screen: calendar/create
  solution:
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
    - tap: {id: save}

- id: calendar-text-guests
  instruction: See who the guests of "{{event.title}}" are in Calendar, and text each of them "{{words}}" in Messages
  wordings: ['In Messages, send "{{words}}" to every guest of my Calendar event "{{event.title}}"']
  translations: {zh: ["看看日历里“{{event.title}}”有哪些参与人，给每个人发短信“{{words}}”"]}
  apps: [calendar, messages]
  difficulty: L3
  parameters:
    today: {state: os.time, take: sum, format: midnight}
    tomorrow: {calc: "{{today}} + 86400"}
    event: {state: apps.calendar.events, key: title, where: {repeat: never, reply: "", all_day: false, start_at: {above: "{{tomorrow}}"}}}
    one: {state: apps.messages.threads, where: {archived: false}}
    other: {state: apps.messages.threads, where: {archived: false}}
    words: {choices: [Please come early, Bring a jacket, Still going ahead, Looking forward to it, Use the main door]}
  setup:
    - state:
        apps.calendar.events.{{event.id}}.guests: ["{{one.name}}", "{{other.name}}"]
  checks:
    - {state: apps.messages.messages, contains: {phone: "{{one.phone}}", text: "{{words}}", sent: true}}
    - {state: apps.messages.messages, contains: {phone: "{{other.phone}}", text: "{{words}}", sent: true}}
  via_screens: [calendar/event]
  goal_screen: messages/chat
  solution:
    - tap: Calendar
    - tap: {id: agenda}
    - tap: {id: event, text: "{{event.title}}"}
    - see: {id: guest, text: "{{other.name}}"}
    - press: home
    - tap: Messages
    - tap: {id: thread, text: "{{one.name}}"}
    - tap: {id: message, role: field}
    - type: "{{words}}"
    - tap: {id: send}
    - tap: {id: up}
    - tap: {id: thread, text: "{{other.name}}"}
    - tap: {id: message, role: field}
    - type: "{{words}}"
    - tap: {id: send}

- id: calendar-from-text
  instruction: >-
    {{friend.name}} texted me a date, a time and a place in Messages. Put it in Calendar as "{{title}}", with that start
    and that place, {{friend.name}} as the only guest, and a reminder 1 hour before
  wordings:
    - >-
      Make a Calendar event "{{title}}" from the latest text of {{friend.name}} in Messages: its date, start time and place.
      Invite only {{friend.name}}, and have it remind me an hour ahead
  translations: {zh: ["{{friend.name}}发短信告诉了我日期、时间和地点。请据此在日历中新建“{{title}}”，填上开始时间和地点，参与人只加{{friend.name}}，并提前 1 小时提醒"]}
  apps: [calendar, messages]
  difficulty: L4
  parameters:
    now: {state: os.time}
    friend: {state: apps.messages.threads, where: {archived: false}}
    title: {state: world.calendar.new_titles}
    place: {state: world.calendar.new_places}
    booked: {choices: ["I have booked it for"]}
    where: {choices: ["The place is"]}
    today: {state: os.time, take: sum, format: midnight}
    ahead: {range: [2, 24]}
    day: {calc: "{{today}} + {{ahead}} * 86400"}
    hour: {range: [10, 19]}
    minute: {choices: [15, 30, 45]}
    start: {calc: "{{day}} + {{hour}} * 3600 + {{minute}} * 60"}
    iso_today: {calc: "{{today}}", format: iso_date}
    iso_day: {calc: "{{day}}", format: iso_date}
    date: {calc: "{{day}}", format: date}
    turns: {state: world.calendar.month_starts, where: {above: "{{iso_today}}", at_most: "{{iso_day}}"}, take: every}
  setup:
    - state:
        apps.messages.messages.+:
          phone: "{{friend.phone}}"
          time: "{{now}}"
          text: "{{booked}} {{date}} {{hour}}:{{minute}}\n{{where}} {{place}}"
  checks:
    - {state: apps.calendar.events, contains: {title: "{{title}}", start_at: "{{start}}"}}
    - state: apps.calendar.events
      contains: {title: "{{title}}", start_at: "{{start}}", place: "{{place}}", guests: ["{{friend.name}}"], reminder: 60, repeat: never}
  via_screens: [messages/chat]
  goal_screen: calendar/create
  solution:
    - tap: Messages
    - tap: {id: thread, text: "{{friend.name}}"}
    - see: {has: "{{place}}"}
    - press: home
    - tap: Calendar
    - tap: {id: create}
    - type: "{{title}}"
    - tap: {id: place}
    - type: "{{place}}"
    - tap: {id: date}
    - {for_each: turns, do: [{tap: {detail: Next month}}]}
    - tap: {id: day, detail: "{{date}}"}
    - tap: {id: enter}
    - tap: {id: start}
    - tap: {id: hour, text: "{{hour}}"}
    - tap: {id: minute, text: "{{minute}}"}
    - tap: {id: enter}
    - tap: {id: guests}
    - tap: {id: guest, text: "{{friend.name}}"}
    - tap: {id: done}
    - tap: {id: reminder}
    - tap: {id: option, text: 1 hour before}
    - tap: {id: save}

- id: calendar-paste-new-place
  instruction: A Calendar notification says that an event needs a new place. Replace that event's place with what I have copied
  wordings: ["The new place is on my clipboard. Put it in place of the old one, in the Calendar event that my notifications say needs it"]
  translations: {zh: ["日历发来通知，说有个日程需要换地点。把那个日程的地点换成我刚复制的内容"]}
  apps: [calendar]
  difficulty: L2
  parameters:
    today: {state: os.time, take: sum, format: midnight}
    tomorrow: {calc: "{{today}} + 86400"}
    event: {state: apps.calendar.events, key: title, where: {repeat: never, reply: "", all_day: false, place: {not: ""}, start_at: {above: "{{tomorrow}}"}}}
    place: {state: world.calendar.new_places, where: {not: "{{event.place}}"}}
    title: {choices: [Needs a new place]}
  setup:
    - state:
        os.clipboard: "{{place}}"
        os.notifications.+: {app: calendar, screen: event, subject: "{{event.id}}", title: "{{title}}", text: "{{event.title}}"}
  checks:
    - {state: "apps.calendar.events.{{event.id}}.place", equals: "{{place}}"}
  goal_screen: calendar/edit
  solution:
    - press: shade
    - tap: {id: notification, text: "{{title}}"}
    - tap: {id: edit}
    - tap: {id: place}
    - tap: {id: clear}
    - tap: {id: paste}
    - tap: {id: save}
