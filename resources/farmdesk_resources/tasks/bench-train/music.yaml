- id: music-play-song
  instruction: Play "{{song.title}}" by {{song.artist}} in Tunewave
  wordings: ['Put on the song "{{song.title}}" in Tunewave']
  translations: {zh: ["在声浪音乐里播放{{song.artist}}的《{{song.title}}》"]}
  apps: [music]
  parameters:
    song: {state: world.music.songs, key: id, not_in: apps.music.player.song}
  checks:
    - {state: apps.music.player.song, equals: "{{song.id}}"}
    - {state: apps.music.player.playing, equals: true}
  goal_screen: music/search
  solution:
    - tap: Tunewave
    - tap: {id: browse}
    - tap: {id: search}
    - type: "{{song.title}}"
    - tap: {id: song, text: "{{song.title}}"}

- id: music-sleep-timer
  instruction: Set Tunewave's sleep timer to {{minutes}} minutes
  wordings: ["Make Tunewave stop the music in {{minutes}} minutes"]
  translations: {zh: ["把声浪音乐的定时关闭设为{{minutes}}分钟"]}
  apps: [music]
  parameters:
    minutes: {choices: [5, 10, 15, 30, 45, 60]}
    label: {calc: "{{minutes}}", format: span}
  checks:
    - {state: apps.music.sleep, equals: "{{minutes}}"}
  goal_screen: music/sleep
  solution:
    - tap: Tunewave
    - tap: {id: player}
    - tap: {id: sleep}
    - tap: {id: option, text: "{{label}}"}

- id: music-playlist-length
  instruction: How long does Tunewave say my playlist "{{playlist.name}}" is, in whole minutes?
  wordings: ['What running time does the page of my Tunewave playlist "{{playlist.name}}" show?']
  translations: {zh: ["声浪音乐里，我的歌单“{{playlist.name}}”页面上显示的总时长是多少？"]}
  apps: [music]
  parameters:
    playlist: {state: apps.music.playlists}
    seconds: {state: world.music.songs, where: {id: {in: "{{playlist.songs}}"}}, field: seconds, take: sum}
    length: {calc: "{{seconds}} // 60", format: span}
  checks:
    - {answer: "{{length}}", label: Length, type: duration}
  goal_screen: music/playlist
  solution:
    - tap: Tunewave
    - tap: {id: library}
    - tap: {id: playlist, text: "{{playlist.name}}"}
    - see: {id: about, has: "{{length}}"}

- id: music-follow-singer
  instruction: In Tunewave, follow whoever recorded "{{song.title}}"
  wordings: ['Find the artist of the song "{{song.title}}" on Tunewave and follow them']
  translations: {zh: ["在声浪音乐里关注《{{song.title}}》的歌手"]}
  apps: [music]
  difficulty: L2
  parameters:
    artist: {state: world.music.artists, key: id, not_in: apps.music.following}
    song: {state: world.music.songs, where: {artist_id: "{{artist.id}}"}}
  checks:
    - {state: apps.music.following, contains: "{{artist.id}}"}
  goal_screen: music/artist
  solution:
    - tap: Tunewave
    - tap: {id: browse}
    - tap: {id: search}
    - type: "{{song.title}}"
    - tap: {id: more, text: "{{song.title}}"}
    - tap: {id: artist}
    - tap: {id: keep}

- id: music-delete-playlist
  instruction: In Tunewave, delete my playlist "{{playlist.name}}"
  wordings: ['I never listen to "{{playlist.name}}" any more. Delete that Tunewave playlist']
  translations: {zh: ["在声浪音乐里删除我的歌单“{{playlist.name}}”"]}
  apps: [music]
  difficulty: L2
  risk: [deletion]
  parameters:
    playlist: {state: apps.music.playlists}
  checks:
    - {state: apps.music.playlists, lacks: {id: "{{playlist.id}}"}}
  goal_screen: music/delete
  solution:
    - tap: Tunewave
    - tap: {id: library}
    - tap: {id: playlist, text: "{{playlist.name}}"}
    - tap: {id: options}
    - tap: {id: delete}
    - tap: {id: enter}

- id: music-longest-on-album
  instruction: Find the album that the first song of my Tunewave playlist "{{playlist.name}}" comes from. Which is its longest song?
  wordings: ['In Tunewave, "{{playlist.name}}" opens with a song from some album. Which track of that album runs longest?']
  translations: {zh: ["声浪音乐里，我的歌单“{{playlist.name}}”的第一首歌出自某张专辑。那张专辑中最长的一首歌叫什么？"]}
  apps: [music]
  difficulty: L2
  parameters:
    playlist: {state: apps.music.playlists}
    first: {state: world.music.songs, where: {id: "{{playlist.songs.0}}"}}
    song: {state: world.music.songs, where: {album_id: "{{first.album_id}}"}, most: seconds}
  checks:
    - {answer: "{{song.title}}", label: Song title}
  goal_screen: music/album
  solution:
    - tap: Tunewave
    - tap: {id: library}
    - tap: {id: playlist, text: "{{playlist.name}}"}
    - tap: {id: more, text: "{{first.title}}"}
    - tap: {id: album}
    - see: {id: song, text: "{{song.title}}"}

- id: music-cancel-premium
  instruction: Cancel my Tunewave Premium, with the reason "{{reason.label}}". On what date does it end?
  wordings: ['Stop Tunewave Premium from renewing, and pick "{{reason.label}}" when it asks why. Tell me the date until which I keep it']
  translations: {zh: ["取消声浪音乐会员的自动续费，原因选“{{reason.label}}”。会员哪天到期？"]}
  apps: [music]
  difficulty: L2
  parameters:
    plan: {state: apps.music.plan, key: renews, where: {renews: true}}
    date: {calc: "{{plan.renews_at}}", format: iso_date}
    reason:
      key: code
      choices:
        - {code: price, label: It costs too much}
        - {code: unused, label: I do not use it enough}
        - {code: switching, label: I am switching to another app}
        - {code: faults, label: I have technical problems}
  checks:
    - {state: apps.music.plan.renews, equals: false}
    - {state: apps.music.plan.reason, equals: "{{reason.code}}"}
    - {answer: "{{date}}", label: Last day of Premium, type: date}
  goal_screen: music/confirm_cancel
  solution:
    - tap: Tunewave
    - tap: {id: premium}
    - tap: {id: cancel}
    - tap: {id: reason, text: "{{reason.label}}"}
    - tap: {id: continue}
    - tap: {id: enter}

- id: music-more-listeners
  instruction: Of the artists of the first two songs in my Tunewave playlist "{{playlist.name}}", who has more monthly listeners?
  wordings: ['In Tunewave, compare the artists behind songs one and two of "{{playlist.name}}". Which is listened to by more people each month?']
  translations: {zh: ["声浪音乐里，我的歌单“{{playlist.name}}”前两首歌的歌手，谁的每月听众更多？"]}
  apps: [music]
  difficulty: L3
  parameters:
    playlist: {state: apps.music.playlists}
    one: {state: world.music.songs, where: {id: "{{playlist.songs.0}}"}}
    other: {state: world.music.songs, where: {id: "{{playlist.songs.1}}", artist_id: {not: "{{one.artist_id}}"}}}
    bigger: {state: world.music.artists, where: {id: {in: ["{{one.artist_id}}", "{{other.artist_id}}"]}}, most: listeners}
  checks:
    - {answer: "{{bigger.name}}", label: More listeners}
  goal_screen: music/artist
  solution:
    - tap: Tunewave
    - tap: {id: library}
    - tap: {id: playlist, text: "{{playlist.name}}"}
    - tap: {id: more, text: "{{one.title}}"}
    - tap: {id: artist}
    - see: {id: about}
    - press: back
    - tap: {id: more, text: "{{other.title}}"}
    - tap: {id: artist}
    - see: {id: about}

- id: music-share-to-chat
  instruction: Share the song "{{song.title}}" from Tunewave with {{friend.name}} on Chatwick
  wordings: ['Send {{friend.name}} the Tunewave link to "{{song.title}}" in Chatwick']
  translations: {zh: ["把声浪音乐里的《{{song.title}}》分享给叽喳好友{{friend.name}}"]}
  apps: [music, chat]
  difficulty: L3
  parameters:
    song: {state: world.music.songs, key: title}
    friend: {state: apps.chat.chats, where: {kind: friend, blocked: false, archived: false, nickname: ""}}
  checks:
    - state: apps.chat.messages
      contains: {chat: "{{friend.id}}", text: "{{song.title}} - {{song.artist}} https://tunewave.example.com/{{song.id}}"}
  goal_screen: chat/share
  solution:
    - tap: Tunewave
    - tap: {id: browse}
    - tap: {id: search}
    - type: "{{song.title}}"
    - tap: {id: more, text: "{{song.title}}"}
    - tap: {id: share_song}
    - tap: {id: share, text: Chatwick}
    - tap: {id: query}
    - type: "{{friend.name}}"
    - tap: {id: pick, text: "{{friend.name}}"}
    - tap: {id: confirm}

- id: music-like-mailed-song
  instruction: "{{person.name}} recommended a song to me by email in Postbird. Add it to my Liked Songs in Tunewave"
  wordings: ["In Tunewave, like the song that {{person.name}} told me about in a Postbird email"]
  translations: {zh: ["{{person.name}}在信鸽邮箱里给我推荐了一首歌，在声浪音乐里把它加到我喜欢的音乐"]}
  apps: [music, mail]
  difficulty: L2
  parameters:
    person: {state: apps.contacts.people, where: {email: {has: "@"}}}
    song: {state: world.music.songs, key: id, not_in: apps.music.liked}
    me: {state: apps.mail.account.address, take: every}
    now: {state: os.time, take: sum}
    time: {calc: "{{now}} - 86400"}
    subject: {choices: [You have to hear this]}
    opening: {choices: ["I have had this on repeat all week, and I think that it is just your kind of thing:"]}
  setup:
    - state:
        apps.mail.mails.+: {sender: "{{person.name}}", address: "{{person.email}}", to: "{{me}}", time: "{{time}}", subject: "{{subject}}", body: "{{opening}}\n\n{{song.title}} - {{song.artist}}"}
  checks:
    - {state: apps.music.liked, contains: "{{song.id}}"}
  via_screens: [mail/message]
  goal_screen: music/song
  solution:
    - tap: Postbird
    - tap: {id: mail, text: "{{subject}}"}
    - see: {id: body}
    - press: home
    - tap: Tunewave
    - tap: {id: browse}
    - tap: {id: search}
    - type: "{{song.title}}"
    - tap: {id: more, text: "{{song.title}}"}
    - tap: {id: like}

- id: music-request-a-share
  instruction: I split my Tunewave Premium evenly between {{people}} people. See what it costs a month, and request one share, rounded down to the cent, from {{person.name}} in Coinfold
  wordings: ["Divide what I pay Tunewave each month by {{people}}, round down to the cent, and ask {{person.name}} for that in Coinfold"]
  translations: {zh: ["我的声浪音乐会员是 {{people}} 个人平摊的。查一下每月多少钱，然后在零钱袋里向{{person.name}}收取一个人的份额，不足一分的舍去"]}
  apps: [music, wallet]
  difficulty: L3
  parameters:
    person: {state: apps.contacts.people}
    held: {state: apps.music.plan, key: code, where: {code: {in: [duo, family]}}}
    plan: {state: world.music.plans, where: {id: "{{held.code}}"}}
    people: {range: [2, 6], where: {at_most: "{{plan.accounts}}"}}
    price: {calc: "{{plan.month}}", format: amount}
    share: {calc: "{{plan.month}} // {{people}}"}
    units: {calc: "{{share}} // 100"}
    tenths: {calc: "{{share}} // 10 % 10"}
    cents: {calc: "{{share}} % 10"}
  checks:
    - {state: apps.wallet.requests, contains: {name: "{{person.name}}", amount: "{{share}}", incoming: false, status: pending}}
  via_screens: [music/premium]
  goal_screen: wallet/ask_amount
  solution:
    - tap: Tunewave
    - tap: {id: premium}
    - see: {id: current, has: "{{price}}"}
    - press: home
    - tap: Coinfold
    - tap: {id: ask}
    - tap: {id: person, text: "{{person.name}}"}
    - tap: {id: key, text: "{{units}}"}
    - tap: {id: key, text: .}
    - tap: {id: key, text: "{{tenths}}"}
    - tap: {id: key, text: "{{cents}}"}
    - tap: {id: enter}

- id: music-playlist-of-hits
  instruction: In Tunewave, make a playlist called "{{name}}" that holds just the most played song of {{one.name}} and the most played song of {{other.name}}
  wordings: ['Find the biggest hit, by plays, of both {{one.name}} and {{other.name}} on Tunewave. Put those two songs alone in a new playlist, "{{name}}"']
  translations: {zh: ["在声浪音乐里新建歌单“{{name}}”，只放{{one.name}}和{{other.name}}各自播放次数最多的那首歌"]}
  apps: [music]
  difficulty: L4
  parameters:
    name: {state: world.music.spare_names}
    one: {state: world.music.artists}
    other: {state: world.music.artists}
    first: {state: world.music.songs, where: {artist_id: "{{one.id}}"}, most: plays}
    second: {state: world.music.songs, where: {artist_id: "{{other.id}}"}, most: plays}
  checks:
    - {state: apps.music.playlists, contains: {name: "{{name}}"}}
    - {state: apps.music.playlists, contains: {name: "{{name}}", songs: {set: ["{{first.id}}", "{{second.id}}"]}}}
  goal_screen: music/add_to
  solution:
    - tap: Tunewave
    - tap: {id: browse}
    - tap: {id: search}
    - type: "{{one.name}}"
    - tap: {id: artist, text: "{{one.name}}"}
    - tap: {id: more, text: "{{first.title}}"}
    - tap: {id: add_to}
    - tap: {id: create}
    - type: "{{name}}"
    - tap: {id: enter}
    - tap: {id: done}
    - press: back
    - tap: {id: query}
    - tap: {detail: Clear text}
    - type: "{{other.name}}"
    - tap: {id: artist, text: "{{other.name}}"}
    - tap: {id: more, text: "{{second.title}}"}
    - tap: {id: add_to}
    - tap: {id: playlist, text: "{{name}}"}
    - tap: {id: done}
