- id: wifi-off
  instruction: Turn Wi-Fi off
  wordings: [Switch off the Wi-Fi, Disable Wi-Fi in Settings]
  translations: {zh: ["关闭 WLAN", "在设置里把无线网关掉"]}
  apps: [settings]
  setup:
    - state: {os.settings.wifi: true}
  checks:
    - {state: os.settings.wifi, equals: false}
  goal_screen: settings/internet
  solution:
    - tap: Settings
    - tap: Network & internet
    - tap: Internet
    - tap: Use Wi-Fi
  teardown:
    - state: {os.settings.wifi: true}

- id: dark-theme-on
  instruction: Turn on the dark theme
  wordings: [Switch the phone to dark theme, Enable dark theme in Settings]
  translations: {zh: ["开启深色主题", "在设置里把手机切换成深色主题"]}
  apps: [settings]
  setup:
    - state: {os.settings.dark_theme: false}
  checks:
    - {state: os.settings.dark_theme, equals: true}
  goal_screen: settings/display
  solution:
    - tap: Settings
    - tap: Display
    - tap: Dark theme
  teardown:
    - state: {os.settings.dark_theme: false}

- id: screen-timeout
  instruction: Set the screen timeout to {{timeout}}
  wordings: ["Make the screen turn off after {{timeout}}", "Change the display timeout to {{timeout}}"]
  translations: {zh: ["把自动息屏时间设为{{timeout}}", "让屏幕在无操作{{timeout}}后关闭"]}
  apps: [settings]
  parameters:
    timeout: {state: world.screen_timeouts, not_in: os.settings.screen_timeout}
  checks:
    - {state: os.settings.screen_timeout, equals: "{{timeout}}"}
  goal_screen: settings/screen_timeout
  solution:
    - tap: Settings
    - tap: Display
    - tap: Screen timeout
    - tap: "{{timeout}}"

- id: ringtone
  instruction: Change the ringtone to {{ringtone}}
  wordings: ["Use {{ringtone}} as the phone ringtone", "Set my ringtone to {{ringtone}}"]
  translations: {zh: ["把手机铃声换成“{{ringtone}}”", "用“{{ringtone}}”作为来电铃声"]}
  apps: [settings]
  parameters:
    ringtone: {state: world.ringtones, not_in: os.settings.ringtone}
  checks:
    - {state: os.settings.ringtone, equals: "{{ringtone}}"}
  goal_screen: settings/ringtone
  solution:
    - tap: Settings
    - tap: Sound & vibration
    - tap: Phone ringtone
    - tap: "{{ringtone}}"
    - tap: Save

- id: device-name
  instruction: Rename this phone to "{{name}}"
  wordings: ["Change the device name to {{name}}", 'Set "{{name}}" as the name of this device']
  translations: {zh: ["把这台手机改名为“{{name}}”", "将设备名称设为“{{name}}”"]}
  apps: [settings]
  difficulty: L2
  parameters:
    name: {state: world.device_names}
  checks:
    - {state: os.settings.device_name, equals: "{{name}}"}
  goal_screen: settings/device_name
  solution:
    - tap: Settings
    - tap: About phone
    - tap: Device name
    - tap: {detail: Clear text}
    - type: "{{name}}"
    - tap: OK

- id: wifi-join
  instruction: Join the Wi-Fi network {{network.name}} with the password {{password}}
  wordings: ['Connect to "{{network.name}}", whose Wi-Fi password is "{{password}}"']
  translations: {zh: ["连接无线网“{{network.name}}”，密码是 {{password}}"]}
  apps: [settings]
  difficulty: L2
  parameters:
    network: {state: apps.settings.networks, where: {password: ""}}
    password: {state: world.passwords}
  checks:
    - {state: apps.settings.connected, equals: "{{network.id}}"}
    - {state: "apps.settings.networks.{{network.id}}.password", equals: "{{password}}"}
  goal_screen: settings/join
  solution:
    - tap: Settings
    - tap: Network & internet
    - tap: Internet
    - tap: "{{network.name}}"
    - type: "{{password}}"
    - tap: Connect

- id: mute-app
  instruction: Turn off notifications from {{app.name}}
  wordings: ["Stop {{app.name}} from sending notifications", "Block the notifications of the {{app.name}} app"]
  translations: {zh: ["关闭“{{app.name}}”的通知", "别再让“{{app.name}}”发通知了"]}
  apps: [settings]
  parameters:
    app: {state: apps.settings.apps, where: {notifications: true}}
  checks:
    - {state: "apps.settings.apps.{{app.id}}.notifications", equals: false}
  goal_screen: settings/notifications
  solution:
    - tap: Settings
    - tap: Notifications
    - tap: "{{app.name}}"

- id: alarm-add
  instruction: Set an alarm for {{hour}}:{{minute}}
  wordings: ["Add a new alarm at {{hour}}:{{minute}}", "Create a {{hour}}:{{minute}} alarm in Clock"]
  translations: {zh: ["设一个 {{hour}}:{{minute}} 的闹钟", "在时钟里新建 {{hour}}:{{minute}} 的闹钟"]}
  apps: [clock]
  difficulty: L2
  parameters:
    hour: {range: [0, 23]}
    minute: {range: [10, 59]}
  checks:
    - state: apps.clock.alarms
      contains: {hour: "{{hour}}", minute: "{{minute}}", enabled: true, label: ""}
  goal_screen: clock/new_alarm
  solution:
    - tap: Clock
    - tap: {detail: Add alarm}
    - type: "{{hour}}"
    - tap: {id: minute}
    - type: "{{minute}}"
    - tap: OK

- id: alarm-delete
  instruction: Delete the {{alarm.label}} alarm
  wordings: ['Remove the alarm labelled "{{alarm.label}}"', "Get rid of my alarm for {{alarm.label}}"]
  translations: {zh: ["删除“{{alarm.label}}”闹钟", "把标签为“{{alarm.label}}”的闹钟删掉"]}
  apps: [clock]
  parameters:
    alarm: {state: apps.clock.alarms, key: label}
  checks:
    - {state: apps.clock.alarms, lacks: {id: "{{alarm.id}}"}}
  goal_screen: clock/alarm
  solution:
    - tap: Clock
    - tap: {id: alarm, text: "{{alarm.label}}"}
    - tap: Delete

- id: alarm-rename
  instruction: Rename the {{alarm.label}} alarm to "{{label}}"
  wordings: ['Change the label of the alarm "{{alarm.label}}" to "{{label}}"']
  translations: {zh: ["把“{{alarm.label}}”闹钟的标签改成“{{label}}”"]}
  apps: [clock]
  difficulty: L2
  parameters:
    alarm: {state: apps.clock.alarms, key: label}
    label: {state: world.alarm_labels, not_in: apps.clock.alarms, key: label}
  checks:
    - {state: "apps.clock.alarms.{{alarm.id}}.label", equals: "{{label}}"}
  goal_screen: clock/label
  solution:
    - tap: Clock
    - tap: {id: alarm, text: "{{alarm.label}}"}
    - tap: Label
    - tap: {detail: Clear text}
    - type: "{{label}}"
    - tap: OK

- id: city-add
  instruction: Add {{city.name}} to the world clock
  wordings: ["Show the time in {{city.name}} on my world clock", "Add a world clock for {{city.name}}"]
  translations: {zh: ["把{{city.name}}添加到世界时钟", "在世界时钟里显示{{city.name}}的时间"]}
  apps: [clock]
  parameters:
    city: {state: world.cities, not_in: apps.clock.cities}
  checks:
    - {state: apps.clock.cities, contains: {name: "{{city.name}}"}}
  goal_screen: clock/add_city
  solution:
    - tap: Clock
    - tap: {role: tab, text: Clock}
    - tap: {detail: Add city}
    - type: "{{city.name}}"
    - tap: {id: result, text: "{{city.name}}"}

- id: contact-add
  instruction: Add a contact named {{first}} {{last}} with the phone number 650-555-01{{line}}
  wordings: ["Save 650-555-01{{line}} as a new contact called {{first}} {{last}}"]
  translations: {zh: ["新建联系人{{last}}{{first}}，电话是 650-555-01{{line}}", "把 650-555-01{{line}} 存为新联系人，姓{{last}}，名{{first}}"]}
  apps: [contacts]
  difficulty: L2
  parameters:
    first: {state: world.first_names}
    last: {state: world.last_names}
    line: {range: [10, 99]}
  checks:
    - {state: apps.contacts.people, contains: {name: {in: ["{{first}} {{last}}", "{{last}}{{first}}"]}}}
    - {state: apps.contacts.people, contains: {phone: "650-555-01{{line}}"}}
    - state: apps.contacts.people
      contains: {name: {in: ["{{first}} {{last}}", "{{last}}{{first}}"]}, phone: "650-555-01{{line}}", company: "", email: "", starred: false}
  goal_screen: contacts/create
  solution:
    - tap: Contacts
    - tap: {detail: Create contact}
    - type: "{{first}}"
    - tap: {id: last_name}
    - type: "{{last}}"
    - tap: {id: phone}
    - type: 650-555-01{{line}}
    - tap: Save

- id: contact-star
  instruction: Add {{person.name}} to my favorite contacts
  wordings: ["Star the contact {{person.name}}", "Mark {{person.name}} as a favorite"]
  translations: {zh: ["收藏联系人{{person.name}}", "在通讯录里把{{person.name}}加入收藏"]}
  apps: [contacts]
  parameters:
    person: {state: apps.contacts.people, where: {starred: false}}
  checks:
    - {state: "apps.contacts.people.{{person.id}}.starred", equals: true}
  goal_screen: contacts/person
  solution:
    - tap: Contacts
    - tap: "{{person.name}}"
    - tap: {detail: Favorite}

- id: contact-delete
  instruction: Delete the contact {{person.name}}
  wordings: ["Remove {{person.name}} from my contacts"]
  translations: {zh: ["删除联系人{{person.name}}", "把{{person.name}}从通讯录里删掉"]}
  apps: [contacts]
  parameters:
    person: {state: apps.contacts.people}
  checks:
    - {state: apps.contacts.people, lacks: {id: "{{person.id}}"}}
  goal_screen: contacts/delete
  solution:
    - tap: Contacts
    - tap: "{{person.name}}"
    - tap: {detail: Delete}
    - tap: Delete

- id: contact-company
  instruction: Set the company of {{person.name}} to {{company}}
  wordings: ['{{person.name}} now works at "{{company}}". Add that to their contact']
  translations: {zh: ["把{{person.name}}的公司设为“{{company}}”", "{{person.name}}现在在“{{company}}”工作，把公司填到联系人里"]}
  apps: [contacts]
  difficulty: L2
  parameters:
    person: {state: apps.contacts.people, where: {company: ""}}
    company: {state: world.companies}
  checks:
    - {state: "apps.contacts.people.{{person.id}}.company", equals: "{{company}}"}
  goal_screen: contacts/edit
  solution:
    - tap: Contacts
    - tap: "{{person.name}}"
    - tap: {detail: Edit contact}
    - tap: {id: company}
    - type: "{{company}}"
    - tap: Save

- id: message-reply
  instruction: Reply to {{thread.name}} with "{{text}}"
  wordings: ['Text "{{text}}" to {{thread.name}}', 'Send {{thread.name}} the message "{{text}}"']
  translations: {zh: ["给{{thread.name}}回短信：“{{text}}”", "发短信给{{thread.name}}，内容是“{{text}}”"]}
  apps: [messages]
  parameters:
    thread: {state: apps.messages.threads}
    text: {state: world.replies}
  checks:
    - state: apps.messages.messages
      contains: {phone: "{{thread.phone}}", text: "{{text}}", sent: true}
  goal_screen: messages/chat
  solution:
    - tap: Messages
    - tap: "{{thread.name}}"
    - tap: {id: message}
    - type: "{{text}}"
    - tap: {detail: Send}

- id: thread-archive
  instruction: Archive the conversation with {{thread.name}}
  wordings: ["Move my chat with {{thread.name}} to the archive"]
  translations: {zh: ["把和{{thread.name}}的短信对话归档"]}
  apps: [messages]
  parameters:
    thread: {state: apps.messages.threads}
  checks:
    - {state: "apps.messages.threads.{{thread.id}}.archived", equals: true}
  goal_screen: messages/options
  solution:
    - tap: Messages
    - tap: "{{thread.name}}"
    - tap: {detail: More options}
    - tap: Archive

- id: share-email
  instruction: Look up the email address of {{person.name}} and text it to {{thread.name}}
  wordings: ["Send {{thread.name}} the email address that I have saved for {{person.name}}"]
  translations: {zh: ["查一下{{person.name}}的邮箱地址，用短信发给{{thread.name}}"]}
  apps: [contacts, messages]
  difficulty: L2
  parameters:
    person: {state: apps.contacts.people}
    thread: {state: apps.messages.threads}
  checks:
    - {state: apps.messages.messages, contains: {text: "{{person.email}}", sent: true}}
    - state: apps.messages.messages
      contains: {phone: "{{thread.phone}}", text: "{{person.email}}", sent: true}
  via_screens: [contacts/person]
  goal_screen: messages/chat
  solution:
    - tap: Contacts
    - tap: "{{person.name}}"
    - press: home
    - tap: Messages
    - tap: "{{thread.name}}"
    - tap: {id: message}
    - type: "{{person.email}}"
    - tap: {detail: Send}

- id: save-texted-email
  instruction: "{{thread.name}} texted me their email address. Save it to their contact"
  wordings: ["Copy the email address in the last message from {{thread.name}} into their contact details"]
  translations: {zh: ["{{thread.name}}用短信发来了邮箱地址，把它存到这位联系人的资料里"]}
  apps: [messages, contacts]
  difficulty: L2
  parameters:
    thread: {state: apps.messages.threads}
    number: {range: [100, 999]}
  setup:
    - state:
        apps.messages.messages.+: {phone: "{{thread.phone}}", text: "inbox{{number}}@example.org"}
        apps.contacts.people.{{thread.contact}}.email: ""
  checks:
    - {state: "apps.contacts.people.{{thread.contact}}.email", equals: "inbox{{number}}@example.org"}
  via_screens: [messages/chat]
  goal_screen: contacts/edit
  solution:
    - tap: Messages
    - tap: "{{thread.name}}"
    - tap: {detail: View contact}
    - tap: {detail: Edit contact}
    - tap: {id: email}
    - type: inbox{{number}}@example.org
    - tap: Save

- id: sleep-in
  instruction: Turn on Do Not Disturb, then switch off the {{alarm.label}} alarm
  wordings: ['I want to sleep in. Enable Do Not Disturb and turn my "{{alarm.label}}" alarm off']
  translations: {zh: ["开启勿扰，然后关掉“{{alarm.label}}”闹钟", "我想睡个懒觉。打开勿扰，再关闭“{{alarm.label}}”闹钟"]}
  apps: [settings, clock]
  difficulty: L2
  parameters:
    alarm: {state: apps.clock.alarms, where: {enabled: true}, key: label}
  setup:
    - state: {os.settings.do_not_disturb: false}
  checks:
    - {state: os.settings.do_not_disturb, equals: true}
    - {state: "apps.clock.alarms.{{alarm.id}}.enabled", equals: false}
  via_screens: [settings/sound]
  goal_screen: clock/alarms
  solution:
    - tap: Settings
    - tap: Sound & vibration
    - tap: Do Not Disturb
    - press: home
    - tap: Clock
    - tap: {role: switch, detail: "{{alarm.label}}"}
  teardown:
    - state: {os.settings.do_not_disturb: false, "apps.clock.alarms.{{alarm.id}}.enabled": true}
