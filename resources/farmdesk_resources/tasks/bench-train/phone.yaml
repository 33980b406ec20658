- id: phone-return-missed-call
  instruction: In Phone, return my most recent missed call that is not suspected spam
  wordings: ["Call back the last caller that I missed in Phone, skipping any marked as spam"]
  translations: {zh: ["在电话里回拨最近的一个未接来电，疑似骚扰电话不算"]}
  apps: [phone]
  parameters:
    call: {state: apps.phone.calls, where: {kind: missed, spam: false}, most: time, must: {name: {not: ""}}}
    now: {state: os.time, take: sum}
  checks:
    - {state: apps.phone.calls, contains: {number: "{{call.number}}", kind: outgoing, time: {at_least: "{{now}}"}}}
  goal_screen: phone/in_call
  solution:
    - tap: Phone
    - tap: {id: filter, text: Missed}
    - tap: {id: dial, has: "{{call.name}}"}

- id: phone-unblock-number
  instruction: In Phone, unblock {{entry.number}}
  wordings: ["I blocked {{entry.number}} by mistake. Take it off the blocked numbers in Phone"]
  translations: {zh: ["在电话里把 {{entry.number}} 移出黑名单"]}
  apps: [phone]
  parameters:
    entry: {state: apps.phone.blocked, key: number}
  checks:
    - {state: apps.phone.blocked, lacks: {number: "{{entry.number}}"}}
  goal_screen: phone/unblock
  solution:
    - tap: Phone
    - tap: {id: menu}
    - tap: {id: blocked}
    - tap: "{{entry.number}}"
    - tap: {id: enter}

- id: phone-longer-call
  instruction: In Phone, which call lasted longer, the one with {{first.name}} or the one with {{second.name}}?
  wordings: ["Check the call history in Phone. Did I talk longer with {{first.name}} or with {{second.name}}?"]
  translations: {zh: ["电话的通话记录里，我和{{first.name}}、{{second.name}}谁的通话时间更长？"]}
  apps: [phone]
  difficulty: L2
  parameters:
    first: {state: apps.phone.calls, unique: true, where: {seconds: {above: 0}, name: {not: ""}}}
    second: {state: apps.phone.calls, unique: true, where: {seconds: {above: 0}, name: {not: ""}}}
    longer: {choices: ["{{first}}", "{{second}}"], most: seconds}
  checks:
    - {answer: "{{longer.name}}", label: The longer call, options: ["{{first.name}}", "{{second.name}}"]}
  goal_screen: phone/details
  solution:
    - tap: Phone
    - tap: {id: details, text: "{{first.name}}"}
    - see: {id: past_call}
    - tap: {id: up}
    - tap: {id: details, text: "{{second.name}}"}
    - see: {id: past_call}

- id: phone-garage-bill
  instruction: "{{voicemail.name}} left a voicemail in Phone. Tell me what I have to pay, and delete the voicemail"
  wordings: ["How much is the final bill in the voicemail from {{voicemail.name}}? Delete it in Phone once you know"]
  translations: {zh: ["{{voicemail.name}}在电话的语音信箱里留了言。告诉我最后要付多少钱，再删掉这条留言"]}
  apps: [phone]
  difficulty: L2
  risk: [deletion]
  parameters:
    voicemail: {state: apps.phone.voicemails, where: {topic: garage}, most: time}
    bill: {calc: "{{voicemail.figure}}", format: amount}
  checks:
    - {state: apps.phone.voicemails, lacks: {id: "{{voicemail.id}}"}}
    - {answer: "{{bill}}", label: Amount to pay, type: number}
  goal_screen: phone/delete_message
  solution:
    - tap: Phone
    - tap: {id: voicemail}
    - tap: {id: message, text: "{{voicemail.name}}"}
    - see: {id: transcript, has: "{{bill}}"}
    - tap: {id: delete}
    - tap: {id: enter}

- id: phone-save-voicemail-caller
  instruction: Somebody I met at a workshop left a voicemail in Phone. Add them to Contacts with the name they give and their number as shown
  wordings: ["One voicemail in Phone is from a number that I have not saved. Make a new entry in Contacts with that number, as it is written, and the caller's full name"]
  translations: {zh: ["在培训班认识的一个人在电话的语音信箱里留了言。用对方说的姓名和显示的号码，在通讯录里新建联系人"]}
  apps: [phone, contacts]
  difficulty: L2
  parameters:
    voicemail: {state: apps.phone.voicemails, where: {topic: stranger}, key: mention}
  checks:
    - {state: apps.contacts.people, contains: {name: "{{voicemail.mention}}", phone: "{{voicemail.number}}"}}
  via_screens: [phone/message]
  goal_screen: contacts/create
  solution:
    - tap: Phone
    - tap: {id: voicemail}
    - tap: {id: message, text: "{{voicemail.number}}"}
    - see: {id: transcript, has: "{{voicemail.mention}}"}
    - tap: {id: save}
    - type: "{{voicemail.mention}}"
    - tap: {id: save}

- id: phone-ring-and-hang-up
  instruction: Dial 929-555-01{{line}} in Phone, then hang up
  wordings: ["I cannot find my other phone. Ring 929-555-01{{line}} from Phone and end the call again"]
  translations: {zh: ["在电话里拨打 929-555-01{{line}}，然后挂断"]}
  apps: [phone]
  difficulty: L3
  parameters:
    line: {range: [10, 99]}
    tens: {calc: "{{line}} // 10"}
    ones: {calc: "{{line}} % 10"}
    keys: {choices: [[9, 2, 9, 5, 5, 5, 0, 1, "{{tens}}", "{{ones}}"]]}
  checks:
    - {state: apps.phone.calls, contains: {number: "929-555-01{{line}}"}}
    - {state: apps.phone.calls, contains: {number: "929-555-01{{line}}", seconds: {above: 0}}}
  goal_screen: phone/in_call
  solution:
    - tap: Phone
    - tap: {id: keypad}
    - {tap: {id: key, text: "{{keys}}"}, for_each: keys}
    - tap: {id: dial}
    - tap: {id: end}
