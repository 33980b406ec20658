- id: chat-pin
  instruction: Pin my Chatwick chat with {{friend.name}} to the top
  wordings: ["Keep {{friend.name}} at the top of my chat list in Chatwick"]
  translations: {zh: ["在叽喳里把和{{friend.name}}的聊天置顶"]}
  apps: [chat]
  parameters:
    friend: {state: apps.chat.chats, where: {kind: friend, archived: false, id: {in: [f0, f1, f2, f3, f4, f5, f6, f7, f8, f9]}, pinned: false}}
  checks:
    - {state: "apps.chat.chats.{{friend.id}}.pinned", equals: true}
  goal_screen: chat/menu
  solution:
    - tap: Chatwick
    - long_press: {id: chat, text: "{{friend.name}}"}
    - tap: {id: pin}

- id: chat-group-size
  instruction: How many people are in my Chatwick group "{{group.name}}", counting me?
  wordings: ['Tell me how many members "{{group.name}}" has on Chatwick, myself included']
  translations: {zh: ["叽喳群聊“{{group.name}}”连我在内一共有几个人？"]}
  apps: [chat]
  parameters:
    group: {state: apps.chat.chats, where: {kind: group, archived: false}}
    others: {state: "apps.chat.chats.{{group.id}}.members", take: count}
    size: {calc: "{{others}} + 1"}
  checks:
    - {answer: "{{size}}", label: Members, type: number}
  goal_screen: chat/chat
  solution:
    - tap: Chatwick
    - tap: {id: chat, text: "{{group.name}}"}
    - see: {id: info, has: "{{size}}"}

- id: chat-vote-with-majority
  instruction: In the poll in my Chatwick group "{{poll.to}}", vote for the option that is in the lead
  wordings: ['There is a poll in "{{poll.to}}" on Chatwick. Vote for whatever has the most votes']
  translations: {zh: ["在叽喳群聊“{{poll.to}}”的投票里，投给目前票数最多的选项"]}
  apps: [chat]
  parameters:
    poll: {state: apps.chat.polls, key: to}
    group: {state: apps.chat.chats, where: {id: "{{poll.chat}}", archived: false}}
    option: {state: "apps.chat.polls.{{poll.id}}.options", most: votes, key: text}
  checks:
    - {state: "apps.chat.polls.{{poll.id}}.vote", equals: "{{option.text}}"}
  goal_screen: chat/chat
  solution:
    - tap: Chatwick
    - tap: {id: chat, text: "{{group.name}}"}
    - tap: {id: vote, text: "{{option.text}}"}

- id: chat-hide-from-everyone
  instruction: In Chatwick, let nobody see my {{setting.words}}
  wordings: ["Hide my {{setting.words}} from everybody on Chatwick, friends included"]
  translations: {zh: ["在叽喳里设置成任何人都看不到我的{{setting.words}}"]}
  apps: [chat]
  parameters:
    setting:
      key: code
      choices:
        - {code: last_seen, title: Last seen, words: last seen time}
        - {code: photo, title: Profile photo, words: profile photo}
  checks:
    - {state: "apps.chat.settings.{{setting.code}}", equals: nobody}
  goal_screen: chat/audience
  solution:
    - tap: Chatwick
    - tap: {id: me}
    - tap: {id: privacy}
    - tap: {id: audience, text: "{{setting.title}}"}
    - tap: {id: choose, text: Nobody}

- id: chat-starred-senders
  instruction: Who sent the messages that I have starred in Chatwick? Give the full name of each sender
  wordings: ["List the full names of the people whose Chatwick messages I have starred"]
  translations: {zh: ["我在叽喳里收藏的消息都是谁发的？请写出每个人的全名"]}
  apps: [chat]
  parameters:
    starred: {state: apps.chat.messages, where: {starred: true}, take: every}
    senders: {state: apps.chat.chats, where: {name: {in: "{{starred.sender}}"}}, field: name, take: every}
  checks:
    - {answer: "{{senders}}", label: Senders, repeat: set}
  goal_screen: chat/starred
  solution:
    - tap: Chatwick
    - tap: {id: me}
    - tap: {id: starred}
    - {see: {id: found, has: "{{senders}}"}, for_each: senders}

- id: chat-quote-reply
  instruction: In my Chatwick group "{{group.name}}", reply "{{text}}" to the last message from {{speaker.sender}}, quoting it
  wordings: ['On Chatwick, quote the latest thing {{speaker.sender}} said in "{{group.name}}" and answer "{{text}}"']
  translations: {zh: ["在叽喳群聊“{{group.name}}”里，引用{{speaker.sender}}发的最后一条消息，回复“{{text}}”"]}
  apps: [chat]
  difficulty: L2
  parameters:
    group: {state: apps.chat.chats, where: {kind: group, archived: false}}
    speaker: {state: apps.chat.messages, where: {chat: "{{group.id}}", sender: {not: ""}}, key: sender}
    message: {state: apps.chat.messages, where: {chat: "{{group.id}}", sender: "{{speaker.sender}}"}, most: time}
    text: {choices: [Good to know, Thanks for telling us, "Noted, thank you", Let us talk tonight]}
  checks:
    - state: apps.chat.messages
      contains: {chat: "{{group.id}}", sender: "", text: "{{text}}", quote: "{{message.id}}"}
  goal_screen: chat/chat
  solution:
    - tap: Chatwick
    - tap: {id: chat, text: "{{group.name}}"}
    - long_press: {text: "{{message.text}}"}
    - tap: {id: reply}
    - tap: {id: message}
    - type: "{{text}}"
    - tap: {id: send}

- id: chat-forward-file
  instruction: Somebody sent me "{{file.text}}" on Chatwick. Forward it to {{friend.name}}
  wordings: ['Find the file "{{file.text}}" in my Chatwick chats and forward it to {{friend.name}}']
  translations: {zh: ["有人在叽喳里给我发过“{{file.text}}”，把它转发给{{friend.name}}"]}
  apps: [chat]
  difficulty: L2
  parameters:
    file: {state: apps.chat.messages, where: {kind: file}, key: text}
    friend: {state: apps.chat.chats, where: {kind: friend, blocked: false, name: {not: "{{file.sender}}"}}}
  checks:
    - {state: apps.chat.messages, contains: {chat: "{{friend.id}}", kind: file, source: "{{file.id}}"}}
  goal_screen: chat/forward
  solution:
    - tap: Chatwick
    - tap: {id: search}
    - tap: {id: filter, text: Files}
    - tap: {id: found, has: "{{file.text}}"}
    - long_press: {id: bubble, text: "{{file.text}}"}
    - tap: {id: forward}
    - tap: {id: pick, text: "{{friend.name}}"}
    - tap: {id: confirm}

- id: chat-rename-group
  instruction: Rename my Chatwick group "{{group.name}}" to "{{name}}"
  wordings: ['On Chatwick, "{{group.name}}" should be called "{{name}}" from now on']
  translations: {zh: ["把叽喳群聊“{{group.name}}”改名为“{{name}}”"]}
  apps: [chat]
  difficulty: L2
  parameters:
    group: {state: apps.chat.chats, where: {kind: group, archived: false}}
    name: {choices: [The Regulars, Good Company, Early Birds, Usual Suspects, Dream Team]}
  checks:
    - {state: "apps.chat.chats.{{group.id}}.name", equals: "{{name}}"}
  goal_screen: chat/rename
  solution:
    - tap: Chatwick
    - tap: {id: chat, text: "{{group.name}}"}
    - tap: {id: info}
    - tap: {id: rename}
    - tap: {id: clear}
    - type: "{{name}}"
    - tap: {id: enter}

- id: chat-alarm-for-meeting
  instruction: My Chatwick group "{{group.name}}" has agreed on a time to meet. Set an alarm in Clock for one hour before it
  wordings: ['Check when we are meeting in "{{group.name}}" on Chatwick, and add a Clock alarm an hour earlier']
  translations: {zh: ["叽喳群聊“{{group.name}}”定好了集合时间。在时钟里设一个提前一小时的闹钟"]}
  apps: [chat, clock]
  difficulty: L2
  parameters:
    group: {state: apps.chat.chats, where: {kind: group, archived: false}}
    hour: {range: [10, 18]}
    minute: {choices: [10, 15, 20, 30, 40, 45]}
    early: {calc: "{{hour}} - 1"}
    clashes: {state: apps.clock.alarms, where: {hour: "{{early}}", minute: "{{minute}}"}, take: count, must: {in: [0]}}
    first: {calc: "{{hour}} + 2"}
    plan: {choices: [Shall we meet at]}
    change: {choices: [That is too late for me. Make it]}
    agreed: {choices: ["Fine, the earlier time it is"]}
    last: {state: apps.chat.messages, where: {chat: "{{group.id}}"}, most: time, field: time}
    then: {calc: "{{last}} + 120"}
  setup:
    - state: {apps.chat.messages.+: {chat: "{{group.id}}", to: "{{group.name}}", sender: "{{group.members.0}}", text: "{{plan}} {{first}}:00", time: "{{then}}"}}
    - state: {apps.chat.messages.+: {chat: "{{group.id}}", to: "{{group.name}}", sender: "{{group.members.1}}", text: "{{change}} {{hour}}:{{minute}}", time: "{{then}}"}}
    - state: {apps.chat.messages.+: {chat: "{{group.id}}", to: "{{group.name}}", sender: "{{group.members.0}}", text: "{{agreed}}", time: "{{then}}"}}
  checks:
    - {state: apps.clock.alarms, contains: {hour: "{{early}}", minute: "{{minute}}", enabled: true}}
  via_screens: [chat/chat]
  goal_screen: clock/new_alarm
  solution:
    - tap: Chatwick
    - tap: {id: chat, text: "{{group.name}}"}
    - see: {id: bubble, has: "{{change}}"}
    - press: home
    - tap: Clock
    - tap: {id: add_alarm}
    - type: "{{early}}"
    - tap: {id: minute}
    - type: "{{minute}}"
    - tap: {id: enter}

- id: chat-relay-texted-code
  instruction: "{{thread.name}} texted me a gate code in Messages. Send that code to my Chatwick group \"{{group.name}}\""
  wordings: ['Pass the gate code from my Messages conversation with {{thread.name}} on to "{{group.name}}" in Chatwick']
  translations: {zh: ["{{thread.name}}用短信发来了大门密码，把这个密码发到叽喳群聊“{{group.name}}”里"]}
  apps: [chat, messages]
  difficulty: L2
  parameters:
    thread: {state: apps.messages.threads, where: {archived: false, contact: {not: ""}}}
    group: {state: apps.chat.chats, where: {kind: group, archived: false}}
    code: {range: [3100, 3899], format: text}
    lead: {choices: [The gate code is]}
    last: {state: apps.messages.messages, where: {phone: "{{thread.phone}}"}, most: time, field: time}
    then: {calc: "{{last}} + 60"}
  setup:
    - state: {apps.messages.messages.+: {phone: "{{thread.phone}}", text: "{{lead}} {{code}}", time: "{{then}}"}}
  checks:
    - {state: apps.chat.messages, contains: {chat: "{{group.id}}", sender: "", text: {has: "{{code}}"}}}
  via_screens: [messages/chat]
  goal_screen: chat/chat
  solution:
    - tap: Messages
    - tap: {id: thread, text: "{{thread.name}}"}
    - see: {has: "{{lead}}"}
    - press: home
    - tap: Chatwick
    - tap: {id: chat, text: "{{group.name}}"}
    - tap: {id: message}
    - type: "{{code}}"
    - tap: {id: send}

- id: chat-start-group
  instruction: Make a Chatwick group called "{{name}}" with {{a.name}}, {{b.name}} and {{c.name}}, and send "{{text}}" in it
  wordings: ['On Chatwick, put {{a.name}}, {{b.name}} and {{c.name}} in a new group named "{{name}}", then write "{{text}}" there']
  translations: {zh: ["在叽喳里建一个叫“{{name}}”的群，拉上{{a.name}}、{{b.name}}和{{c.name}}，然后在群里发“{{text}}”"]}
  apps: [chat]
  difficulty: L3
  parameters:
    a: {state: apps.chat.chats, where: {kind: friend, blocked: false}}
    b: {state: apps.chat.chats, where: {kind: friend, blocked: false}}
    c: {state: apps.chat.chats, where: {kind: friend, blocked: false}}
    name: {choices: [Road Trip, Moving Day, Quiz Night, Picnic Plans]}
    text: {choices: ["Welcome, everyone", Who is free on Saturday, Plans go here]}
  checks:
    - state: apps.chat.chats
      contains: {kind: group, name: "{{name}}", members: {set: ["{{a.name}}", "{{b.name}}", "{{c.name}}"]}, left: false}
    - {state: apps.chat.messages, contains: {to: "{{name}}", sender: "", text: "{{text}}"}}
  via_screens: [chat/name_group]
  goal_screen: chat/chat
  solution:
    - tap: Chatwick
    - tap: {id: new_group}
    - tap: {id: pick, text: "{{a.name}}"}
    - tap: {id: pick, text: "{{b.name}}"}
    - tap: {id: pick, text: "{{c.name}}"}
    - tap: {id: confirm}
    - type: "{{name}}"
    - tap: {id: enter}
    - tap: {id: chat, text: "{{name}}"}
    - tap: {id: message}
    - type: "{{text}}"
    - tap: {id: send}

- id: chat-befriend-contact
  instruction: Send {{person.name}} a Chatwick friend request with the greeting "{{text}}". Their number is in Contacts
  wordings: ['Look up the number of {{person.name}} in Contacts and add them on Chatwick, saying "{{text}}" in the request']
  translations: {zh: ["在通讯录里查到{{person.name}}的号码，在叽喳里申请加对方为好友，招呼语写“{{text}}”"]}
  apps: [chat, contacts]
  difficulty: L3
  parameters:
    person: {state: apps.contacts.people, not_in: apps.chat.chats, where: {phone: {not: ""}}}
    text: {choices: [Long time no see, Found you at last, Let us chat here]}
  checks:
    - {state: apps.chat.requests, contains: {name: "{{person.name}}", greeting: "{{text}}", status: sent}}
  via_screens: [contacts/person]
  goal_screen: chat/add_friend
  solution:
    - tap: Contacts
    - tap: "{{person.name}}"
    - see: "{{person.phone}}"
    - press: home
    - tap: Chatwick
    - tap: {id: friends}
    - tap: {id: add_friend}
    - type: "{{person.phone}}"
    - tap: {id: greeting}
    - type: "{{text}}"
    - tap: {id: enter}

- id: chat-sort-requests-by-city
  instruction: Go through my Chatwick friend requests. Accept those from people in {{city}}, decline the rest, and tell me how many I accepted
  wordings: ["On Chatwick, accept every friend request that comes from {{city}} and decline all the others. How many were accepted?"]
  translations: {zh: ["处理叽喳里的好友申请：来自{{city}}的通过，其余的拒绝，然后告诉我通过了几个"]}
  apps: [chat]
  difficulty: L3
  parameters:
    city: {state: apps.chat.requests, field: city, key: city}
    all: {state: apps.chat.requests, take: count, must: {in: [4]}}
    near: {state: apps.chat.requests, where: {city: "{{city}}"}, take: every, must: {size: {below: 4}}}
    far: {state: apps.chat.requests, where: {city: {not: "{{city}}"}}, take: every}
    count: {state: apps.chat.requests, where: {city: "{{city}}"}, take: count}
  checks:
    - {state: apps.chat.chats, contains: {name: "{{near.name}}", blocked: false}, for_each: near}
    - {state: "apps.chat.requests.{{near.id}}.status", equals: accepted, for_each: near}
    - {state: "apps.chat.requests.{{far.id}}.status", equals: declined, for_each: far}
    - {answer: "{{count}}", label: Requests accepted, type: number}
  goal_screen: chat/request
  solution:
    - tap: Chatwick
    - tap: {id: friends}
    - tap: {id: requests}
    - for_each: near
      do:
        - tap: {id: request, text: "{{near.name}}"}
        - tap: {id: accept}
    - for_each: far
      do:
        - tap: {id: request, text: "{{far.name}}"}
        - tap: {id: decline}

- id: chat-group-of-favorites
  instruction: Make a Chatwick group called "{{name}}" of all my Chatwick friends who are favorites in Contacts. Give it the announcement "{{words}}" and pin it
  wordings: ['See who my favorites are in Contacts. Put those that are my Chatwick friends in a new group, "{{name}}", set its announcement to "{{words}}", and pin the group']
  translations: {zh: ["把通讯录里收藏的联系人中是我叽喳好友的都拉进一个新群，群名“{{name}}”，群公告写“{{words}}”，再把这个群置顶"]}
  apps: [chat, contacts]
  difficulty: L4
  parameters:
    name: {choices: [Inner Circle, Best People, Nearest and Dearest]}
    words: {choices: [Birthdays get planned here, No work talk, Share good news first]}
    favorites: {state: apps.contacts.people, where: {starred: true}, field: name, take: every}
    barred: {state: apps.chat.chats, where: {blocked: true, name: {in: "{{favorites}}"}}, take: count, must: {in: [0]}}
    names: {state: apps.chat.chats, where: {name: {in: "{{favorites}}"}}, field: name, take: every, must: {size: {in: [3, 4]}}}
  checks:
    - {state: apps.chat.chats, contains: {name: "{{name}}", members: {set: "{{names}}"}}}
    - {state: apps.chat.chats, contains: {name: "{{name}}", announcement: "{{words}}"}}
    - state: apps.chat.chats
      contains: {name: "{{name}}", members: {set: "{{names}}"}, announcement: "{{words}}", pinned: true, left: false}
  via_screens: [contacts/list, chat/name_group]
  goal_screen: chat/group
  solution:
    - tap: Contacts
    - {see: "{{names}}", for_each: names}
    - press: home
    - tap: Chatwick
    - tap: {id: new_group}
    - {tap: {id: pick, text: "{{names}}"}, for_each: names}
    - tap: {id: confirm}
    - type: "{{name}}"
    - tap: {id: enter}
    - tap: {id: chat, text: "{{name}}"}
    - tap: {id: info}
    - tap: {id: announcement}
    - tap: {id: words}
    - type: "{{words}}"
    - tap: {id: publish}
    - tap: {id: pin}

- id: chat-walk-length
  instruction: "{{friend.name}} told me on Chatwick how long the walk takes there and back. How long is it in all?"
  wordings: ["Add up the two legs of the walk that {{friend.name}} described on Chatwick. What is the total walking time?"]
  translations: {zh: ["{{friend.name}}在叽喳里说了徒步去程和回程各要多久。来回一共要多久？"]}
  apps: [chat]
  parameters:
    friend: {state: apps.chat.chats, where: {kind: friend, archived: false, id: {in: [f0, f1, f2, f3, f4, f5, f6, f7, f8, f9]}}}
    up: {choices: [75, 85, 95, 110, 130, 145]}
    back: {choices: [40, 50, 55, 70]}
    up_text: {calc: "{{up}}", format: span}
    back_text: {calc: "{{back}}", format: span}
    total: {calc: "{{up}} + {{back}}", format: span}
    there: {choices: [The walk up to the hut takes]}
    home: {choices: [Coming back down is only]}
    last: {state: apps.chat.messages, where: {chat: "{{friend.id}}"}, most: time, field: time}
    then: {calc: "{{last}} + 120"}
  setup:
    - state: {apps.chat.messages.+: {chat: "{{friend.id}}", to: "{{friend.name}}", sender: "{{friend.name}}", text: "{{there}} {{up_text}}", time: "{{then}}"}}
    - state: {apps.chat.messages.+: {chat: "{{friend.id}}", to: "{{friend.name}}", sender: "{{friend.name}}", text: "{{home}} {{back_text}}", time: "{{then}}"}}
  checks:
    - {answer: "{{total}}", label: Walking time, type: duration}
  goal_screen: chat/chat
  solution:
    - tap: Chatwick
    - tap: {id: chat, text: "{{friend.name}}"}
    - see: {id: bubble, has: "{{up_text}}"}
    - see: {id: bubble, has: "{{back_text}}"}

- id: chat-save-new-number
  instruction: "{{friend.name}} sent me a new phone number on Chatwick. Put it in Contacts in place of the old one"
  wordings: ["Update the number of {{friend.name}} in Contacts to the one they gave me in our Chatwick chat"]
  translations: {zh: ["{{friend.name}}在叽喳里发来了新的手机号，把通讯录里的旧号码换成它"]}
  apps: [chat, contacts]
  difficulty: L3
  parameters:
    friend: {state: apps.chat.chats, where: {kind: friend, archived: false, id: {in: [f0, f1, f2, f3, f4, f5, f6, f7, f8, f9]}}}
    person: {state: apps.contacts.people, where: {name: "{{friend.name}}"}}
    line: {range: [10, 99]}
    lead: {choices: [I have a new number]}
    after: {choices: [The old one stops working next week]}
    last: {state: apps.chat.messages, where: {chat: "{{friend.id}}"}, most: time, field: time}
    then: {calc: "{{last}} + 120"}
  setup:
    - state: {apps.chat.messages.+: {chat: "{{friend.id}}", to: "{{friend.name}}", sender: "{{friend.name}}", text: "{{lead}}: 628-555-01{{line}}", time: "{{then}}"}}
    - state: {apps.chat.messages.+: {chat: "{{friend.id}}", to: "{{friend.name}}", sender: "{{friend.name}}", text: "{{after}}", time: "{{then}}"}}
  checks:
    - {state: "apps.contacts.people.{{person.id}}.phone", equals: "628-555-01{{line}}"}
  via_screens: [chat/chat]
  goal_screen: contacts/edit
  solution:
    - tap: Chatwick
    - tap: {id: chat, text: "{{friend.name}}"}
    - see: {id: bubble, has: "{{lead}}"}
    - press: home
    - tap: Contacts
    - tap: "{{friend.name}}"
    - tap: {id: edit}
    - tap: {id: phone}
    - tap: {id: clear}
    - type: 628-555-01{{line}}
    - tap: {id: save}
