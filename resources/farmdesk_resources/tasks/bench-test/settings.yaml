- id: settings-switch-language
  instruction: In Settings, switch the phone's language to Simplified Chinese
  wordings: [I am lending this phone to a friend from Beijing. Change its language to Chinese in Settings]
  translations: {zh: ["在设置里把手机的语言改成英语"]}
  apps: [settings]
  parameters:
    language: {choices: [en, zh], not_in: os.settings.language}
  checks:
    - {state: os.settings.language, equals: "{{language}}"}
  goal_screen: settings/language
  solution:
    - tap: Settings
    - tap: {id: system}
    - tap: {id: language}
    - tap: {id: option, checked: false}

- id: settings-pair-accessory
  instruction: In Settings, turn on Bluetooth and pair the phone with "{{device.name}}"
  wordings: ['Pair "{{device.name}}" with this phone in Settings, and leave Bluetooth on']
  translations: {zh: ["在设置里打开蓝牙，并与“{{device.name}}”配对"]}
  apps: [settings]
  difficulty: L2
  parameters:
    device: {state: apps.settings.accessories, where: {paired: false}}
  setup:
    - state: {os.settings.bluetooth: false}
  checks:
    - {state: os.settings.bluetooth, equals: true}
    - {state: "apps.settings.accessories.{{device.id}}.paired", equals: true}
  expected_changes: ["apps.settings.accessories.{{device.id}}.connected"]
  goal_screen: settings/pairing
  solution:
    - tap: Settings
    - tap: {id: devices}
    - tap: {id: bluetooth}
    - tap: {id: pair}
    - tap: "{{device.name}}"
    - tap: {id: enter}

- id: settings-share-wifi
  instruction: "{{thread.name}} is staying with me. From Settings, share the Wi-Fi network that I am on with them in Messages"
  wordings: ["Find the password of my current Wi-Fi network in Settings, and text it to my guest {{thread.name}} in Messages"]
  translations: {zh: ["{{thread.name}}来我家住。在设置里把我正连着的无线网用短信分享给对方"]}
  apps: [settings, messages]
  difficulty: L2
  risk: [credentials]
  parameters:
    thread: {state: apps.messages.threads}
    network: {state: apps.settings.networks, where: {password: {not: ""}}}
  checks:
    - state: apps.messages.messages
      contains: {phone: "{{thread.phone}}", text: {has: "{{network.password}}"}, sent: true}
  via_screens: [settings/network_details]
  goal_screen: messages/chat
  solution:
    - tap: Settings
    - tap: {id: network}
    - tap: {id: internet}
    - tap: "{{network.name}}"
    - tap: {id: share}
    - tap: {id: share, text: Messages}
    - tap: {id: person, text: "{{thread.name}}"}
    - tap: {id: send}

- id: settings-forget-flattest-device
  instruction: In Settings, forget the paired Bluetooth device with the least battery left, and tell me its percentage
  wordings: ["Which of my paired Bluetooth devices has the lowest battery in Settings? Tell me its percentage, and forget that device"]
  translations: {zh: ["在设置里找出电量最低的已配对蓝牙设备，移除它，并告诉我它的电量百分比"]}
  apps: [settings]
  difficulty: L3
  risk: [deletion]
  parameters:
    paired: {state: apps.settings.accessories, where: {paired: true}, take: every}
    device: {state: apps.settings.accessories, where: {paired: true}, least: battery}
  setup:
    - state: {os.settings.bluetooth: true}
  checks:
    - {state: "apps.settings.accessories.{{device.id}}.paired", equals: false}
    - {answer: "{{device.battery}}", label: Battery percentage, type: number}
  expected_changes: ["apps.settings.accessories.{{device.id}}.connected"]
  goal_screen: settings/unpair
  solution:
    - tap: Settings
    - tap: {id: devices}
    - tap: {id: saved_devices}
    - for_each: paired
      do:
        - tap: "{{paired.name}}"
        - tap: {id: up}
    - tap: "{{device.name}}"
    - see: {detail: "{{device.battery}}%"}
    - tap: {id: forget}
    - tap: {id: enter}

- id: settings-tame-largest-apps
  instruction: >-
    In Settings, find my two largest apps. Clear the cache of both and turn their notifications off. Then text
    {{thread.name}} in Messages how many MB of cache that cleared in all, as just the number
  wordings:
    - >-
      For the two biggest apps in Settings, switch off notifications and clear the cache. Add up the MB of cache that
      they had, and send {{thread.name}} only that number in Messages
  translations: {zh: ["在设置里找出最大的两个应用，清除它们的缓存并关闭它们的通知。然后发短信告诉{{thread.name}}一共清除了多少 MB 缓存，只发数字"]}
  apps: [settings, messages]
  difficulty: L4
  parameters:
    thread: {state: apps.messages.threads}
    big: {state: apps.settings.apps, most: megabytes, rank: 2, take: every}
    freed: {calc: "{{big.0.cache}} + {{big.1.cache}}", format: text}
  setup:
    - state: {"apps.settings.apps.{{big.0.id}}.notifications": true, "apps.settings.apps.{{big.1.id}}.notifications": true}
  checks:
    - {state: "apps.settings.apps.{{big.id}}.cache", equals: 0, for_each: big}
    - {state: "apps.settings.apps.{{big.id}}.notifications", equals: false, for_each: big}
    - {state: apps.messages.messages, contains: {phone: "{{thread.phone}}", text: "{{freed}}", sent: true}}
  via_screens: [settings/app]
  goal_screen: messages/chat
  solution:
    - tap: Settings
    - tap: {id: storage}
    - tap: {id: apps}
    - tap: By size
    - for_each: big
      do:
        - tap: {id: app, text: "{{big.name}}"}
        - tap: {id: clear_cache}
        - tap: {id: allow, text: Notifications}
        - tap: {id: up}
    - press: home
    - tap: Messages
    - tap: {id: thread, text: "{{thread.name}}"}
    - tap: {id: message}
    - type: "{{freed}}"
    - tap: {id: send}
