- id: settings-font-size
  instruction: Set the phone's font size to {{size.name}}
  wordings: ['In Settings, change the size of text to "{{size.name}}"']
  translations: {zh: ["在设置里把字体大小改成“{{size.name}}”"]}
  apps: [settings]
  parameters:
    size:
      choices: [{name: Small, scale: 0.85}, {name: Large, scale: 1.15}, {name: Largest, scale: 1.3}]
      key: scale
      not_in: os.settings.font_scale
  checks:
    - {state: os.settings.font_scale, equals: "{{size.scale}}"}
  goal_screen: settings/font_size
  solution:
    - tap: Settings
    - tap: {id: display}
    - tap: {id: font_size}
    - tap: {id: option, text: "{{size.name}}"}

- id: settings-forget-network
  instruction: In Settings, forget the saved Wi-Fi network "{{network.name}}"
  wordings: ['I will not be back at "{{network.name}}". Remove it from the saved Wi-Fi networks in Settings']
  translations: {zh: ["在设置里移除无线网“{{network.name}}”"]}
  apps: [settings]
  difficulty: L2
  risk: [deletion]
  parameters:
    network: {state: apps.settings.networks, where: {password: ""}}
    other: {state: apps.settings.networks, where: {password: ""}}
  setup:
    - state:
        apps.settings.networks.{{network.id}}.password: harbour-light-2
        apps.settings.networks.{{other.id}}.password: copper-kettle-8
  checks:
    - {state: "apps.settings.networks.{{network.id}}.password", equals: ""}
  goal_screen: settings/forget_network
  solution:
    - tap: Settings
    - tap: {id: network}
    - tap: {id: saved_networks}
    - tap: "{{network.name}}"
    - tap: {id: forget}
    - tap: {id: enter}

- id: settings-microphone-apps
  instruction: According to Settings, which of my downloaded apps may use the microphone?
  wordings: [Check the permissions in Settings and list every downloaded app that has microphone access]
  translations: {zh: ["看一下设置，哪些已下载的应用有麦克风权限？"]}
  apps: [settings]
  difficulty: L2
  parameters:
    names: {state: apps.settings.apps, where: {microphone: true}, field: name, take: every, must: {size: {in: [2, 3]}}}
  checks:
    - {answer: "{{names}}", label: Apps, repeat: set}
  goal_screen: settings/permission
  solution:
    - tap: Settings
    - tap: {id: location}
    - tap: {id: permissions}
    - tap: {id: permission, text: Microphone}
    - {see: {text: "{{names}}", checked: true}, for_each: names}

- id: settings-hotspot
  instruction: In Settings, name my hotspot "{{name}}", give it the password "{{password}}" and turn it on
  wordings: ['Start a hotspot called "{{name}}" in Settings, with "{{password}}" as its password']
  translations: {zh: ["在设置里把热点名称改为“{{name}}”，密码设为“{{password}}”，然后开启热点"]}
  apps: [settings]
  difficulty: L3
  risk: [credentials]
  parameters:
    name: {state: world.device_names}
    password: {state: world.passwords}
  checks:
    - {state: apps.settings.hotspot.name, equals: "{{name}}"}
    - {state: apps.settings.hotspot.password, equals: "{{password}}"}
    - {state: os.settings.hotspot, equals: true}
  goal_screen: settings/tethering
  solution:
    - tap: Settings
    - tap: {id: network}
    - tap: {id: tethering}
    - tap: {id: hotspot_name}
    - tap: {id: clear}
    - type: "{{name}}"
    - tap: {id: enter}
    - tap: {id: hotspot_password}
    - tap: {id: clear}
    - type: "{{password}}"
    - tap: {id: enter}
    - tap: {id: hotspot}

- id: settings-uninstall-listed
  instruction: My note "{{title}}" in Notes says which apps can go. Uninstall those in Settings
  wordings: ['Read "{{title}}" in Notes, then use Settings to uninstall the apps that it says to remove']
  translations: {zh: ["笔记“{{title}}”里写了哪些应用可以删。在设置里把它们卸载掉"]}
  apps: [settings, notes]
  difficulty: L3
  risk: [deletion]
  parameters:
    now: {state: os.time}
    title: {choices: [Phone clean-up, Freeing up space]}
    remove: {choices: ["To remove:"]}
    keep: {choices: ["Still needed:"]}
    first: {state: apps.settings.apps}
    second: {state: apps.settings.apps}
    kept: {state: apps.settings.apps}
  setup:
    - state:
        apps.notes.notes.+:
          title: "{{title}}"
          text: "{{keep}} {{kept.name}}\n{{remove}} {{first.name}}, {{second.name}}"
          pinned: true
          edited_at: "{{now}}"
  checks:
    - {state: apps.settings.apps, lacks: {id: "{{first.id}}"}}
    - {state: apps.settings.apps, lacks: {id: "{{second.id}}"}}
  via_screens: [notes/note]
  goal_screen: settings/uninstall
  solution:
    - tap: Notes
    - tap: {id: note, text: "{{title}}"}
    - see: {id: text}
    - press: home
    - tap: Settings
    - tap: {id: storage}
    - tap: {id: apps}
    - tap: {id: app, text: "{{first.name}}"}
    - tap: {id: uninstall}
    - tap: {id: enter}
    - tap: {id: app, text: "{{second.name}}"}
    - tap: {id: uninstall}
    - tap: {id: enter}
