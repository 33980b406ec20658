- id: music-repeat-one
  instruction: In Tunewave, turn shuffle off and set the current song to repeat
  wordings: ["Switch Tunewave to repeat just this one song, with shuffle off"]
  translations: {zh: [在声浪音乐里关闭随机播放，并设为单曲循环]}
  apps: [music]
  setup:
    - state: {apps.music.shuffle: true}
  checks:
    - {state: apps.music.shuffle, equals: false}
    - {state: apps.music.repeat, equals: one}
  goal_screen: music/player
  solution:
    - tap: Tunewave
    - tap: {id: player}
    - tap: {id: shuffle}
    - tap: {id: repeat}
    - tap: {id: repeat}

- id: music-read-queue
  instruction: Which songs have I added to the queue in Tunewave, under Next in queue? Give their titles in order
  wordings: ["List the titles under Next in queue in Tunewave, from first to last"]
  translations: {zh: [声浪音乐的播放队列里，“队列中的歌曲”有哪几首？请按顺序写出歌名]}
  apps: [music]
  parameters:
    queue: {state: apps.music.queue, take: every, must: {size: 3}}
    first: {state: world.music.songs, where: {id: "{{queue.0}}"}, field: title}
    second: {state: world.music.songs, where: {id: "{{queue.1}}"}, field: title}
    third: {state: world.music.songs, where: {id: "{{queue.2}}"}, field: title}
    titles: {choices: [["{{first}}", "{{second}}", "{{third}}"]]}
  checks:
    - {answer: "{{titles}}", label: Song titles, repeat: sequence}
  goal_screen: music/queue
  solution:
    - tap: Tunewave
    - tap: {id: player}
    - tap: {id: queue}
    - see: {id: track, text: "{{third}}"}

- id: music-followed-artists
  instruction: Which artists do I follow on Tunewave?
  wordings: [List every artist in my Tunewave library]
  translations: {zh: [我在声浪音乐里关注了哪些歌手？]}
  apps: [music]
  parameters:
    ids: {state: apps.music.following, take: every, must: {size: 4}}
    names: {state: world.music.artists, where: {id: {in: "{{ids}}"}}, field: name, take: every}
    last: {state: world.music.artists, where: {id: "{{ids.0}}"}, field: name}
  checks:
    - {answer: "{{names}}", label: Artists, repeat: set}
  goal_screen: music/library
  solution:
    - tap: Tunewave
    - tap: {id: library}
    - tap: {id: kind, text: Artists}
    - see: {id: artist, text: "{{last}}"}

- id: music-download-newest-album
  instruction: In Tunewave, download the newest album by {{artist.name}} and save it to my library
  wordings: ["Add the latest album of {{artist.name}} to my Tunewave library, and download all of it"]
  translations: {zh: ["在声浪音乐里下载{{artist.name}}最新的专辑，并收藏到音乐库"]}
  apps: [music]
  difficulty: L2
  parameters:
    plan: {state: apps.music.plan, key: renews, where: {renews: true}}
    artist: {state: world.music.artists, where: {id: {in: [a0, a2, a4, a6, a8, a10, a12, a14]}}}
    saved: {state: apps.music.saved_albums, take: every}
    album: {state: world.music.albums, where: {artist_id: "{{artist.id}}"}, most: year, must: {id: {not: {in: "{{saved}}"}}}}
    songs: {state: "world.music.albums.{{album.id}}.songs", take: every}
  checks:
    - {state: apps.music.saved_albums, contains: "{{album.id}}"}
    - {state: apps.music.downloads, contains: "{{songs}}", for_each: songs}
  goal_screen: music/album
  solution:
    - tap: Tunewave
    - tap: {id: browse}
    - tap: {id: search}
    - type: "{{artist.name}}"
    - tap: {id: artist, text: "{{artist.name}}"}
    - tap: {id: album, text: "{{album.title}}"}
    - tap: {id: keep}
    - tap: {id: download}

- id: music-move-to-top
  instruction: In my Tunewave playlist "{{playlist.name}}", move "{{song.title}}" to the top and leave the others in their order
  wordings: ['Make "{{song.title}}" the first song of "{{playlist.name}}" in Tunewave. Nothing else should change places']
  translations: {zh: ["在声浪音乐的歌单“{{playlist.name}}”里，把《{{song.title}}》移到第一首，其他歌曲的先后顺序不变"]}
  apps: [music]
  difficulty: L2
  parameters:
    playlist: {state: apps.music.playlists, where: {songs: {size: 5}}}
    song: {state: world.music.songs, where: {id: "{{playlist.songs.3}}"}}
  checks:
    - state: apps.music.playlists.{{playlist.id}}.songs
      equals: ["{{song.id}}", "{{playlist.songs.0}}", "{{playlist.songs.1}}", "{{playlist.songs.2}}", "{{playlist.songs.4}}"]
  goal_screen: music/reorder
  solution:
    - tap: Tunewave
    - tap: {id: library}
    - tap: {id: playlist, text: "{{playlist.name}}"}
    - tap: {id: options}
    - tap: {id: reorder}
    - tap: {id: raise, text: "{{song.title}}"}
    - tap: {id: raise, text: "{{song.title}}"}
    - tap: {id: raise, text: "{{song.title}}"}
    - tap: {id: save}

- id: music-drop-long-songs
  instruction: Take every song longer than 4:30 out of my Tunewave playlist "{{playlist.name}}". How many songs are left?
  wordings: ['In Tunewave, "{{playlist.name}}" should only keep songs of up to 4:30. Remove the rest, and tell me how many remain']
  translations: {zh: ["把声浪音乐歌单“{{playlist.name}}”里时长超过4:30的歌都移除，还剩几首？"]}
  apps: [music]
  difficulty: L3
  parameters:
    playlist: {state: apps.music.playlists}
    long: {state: world.music.songs, where: {id: {in: "{{playlist.songs}}"}, seconds: {above: 270}}, take: every, must: {size: {in: [3, 4]}}}
    left: {state: world.music.songs, where: {id: {in: "{{playlist.songs}}"}, seconds: {at_most: 270}}, take: count, must: {above: 0}}
  checks:
    - {state: "apps.music.playlists.{{playlist.id}}.songs", lacks: "{{long.id}}", for_each: long}
    - {answer: "{{left}}", label: Songs left, type: number}
  goal_screen: music/song
  solution:
    - tap: Tunewave
    - tap: {id: library}
    - tap: {id: playlist, text: "{{playlist.name}}"}
    - for_each: long
      do:
        - tap: {id: more, text: "{{long.title}}"}
        - tap: {id: take_out}
    - see: {id: about}

- id: music-queue-texted-requests
  instruction: "{{thread.name}} texted me two song requests in Messages. Clear my Tunewave queue, then add those two in the order that they were asked for"
  wordings: ["Make my Tunewave queue hold only the two songs that {{thread.name}} asked for in Messages, in that order"]
  translations: {zh: ["{{thread.name}}发短信点了两首歌。先清空声浪音乐的播放队列，再按点歌的顺序把这两首加进去"]}
  apps: [music, messages]
  difficulty: L4
  parameters:
    thread: {state: apps.messages.threads}
    old: {state: world.music.songs, key: title}
    first: {state: world.music.songs, key: title}
    second: {state: world.music.songs, key: title}
    now: {state: os.time, take: sum}
    opening: {choices: ["For the drive, play this first:"]}
    closing: {choices: ["And then this one:"]}
  setup:
    - state:
        apps.music.queue: ["{{old.id}}"]
        apps.messages.messages.+: {phone: "{{thread.phone}}", time: "{{now}}", text: "{{opening}} {{first.title}}\n{{closing}} {{second.title}}"}
  checks:
    - {state: apps.music.queue, equals: ["{{first.id}}", "{{second.id}}"]}
  via_screens: [messages/chat, music/queue]
  goal_screen: music/song
  solution:
    - tap: Messages
    - tap: "{{thread.name}}"
    - press: home
    - tap: Tunewave
    - tap: {id: player}
    - tap: {id: queue}
    - tap: {id: clear}
    - press: back
    - press: back
    - tap: {id: browse}
    - tap: {id: search}
    - type: "{{first.title}}"
    - tap: {id: more, text: "{{first.title}}"}
    - tap: {id: enqueue}
    - tap: {id: query}
    - tap: {detail: Clear text}
    - type: "{{second.title}}"
    - tap: {id: more, text: "{{second.title}}"}
    - tap: {id: enqueue}

- id: music-buy-with-mailed-code
  instruction: Tunewave sent a promo code to my Postbird inbox. Use it to buy a year of Premium {{plan.name}} with the card ending {{cards.1}}, then set Wi-Fi streaming to Lossless. What did I pay?
  wordings: ["Get Premium {{plan.name}} in Tunewave, billed yearly to the card ending {{cards.1}}, with the promo code that is in Postbird. Then switch Wi-Fi streaming to Lossless, and tell me the amount charged"]
  translations: {zh: ["声浪音乐往我的信鸽邮箱发了一个优惠码。用它和尾号{{cards.1}}的银行卡按年开通{{plan.name}}会员，再把WLAN播放音质设为无损。实际付了多少钱？"]}
  apps: [music, mail]
  difficulty: L4
  risk: [purchase]
  parameters:
    held: {state: apps.music.plan, key: code, where: {code: free}}
    plan: {state: world.music.plans}
    cards: {state: apps.music.cards, take: every}
    voucher: {state: world.music.vouchers, key: code}
    cents: {calc: "{{plan.year}} * (100 - {{voucher.percent}}) // 100"}
    paid: {calc: "{{cents}}", format: amount}
    yearly: {calc: "{{plan.year}}", format: amount}
    me: {state: apps.mail.account.address, take: every}
    now: {state: os.time, take: sum}
    time: {calc: "{{now}} - 172800"}
    sender: {choices: [Tunewave]}
    subject: {choices: [Premium for less]}
    opening: {choices: ["Your music deserves better sound and no ads. Enter this code at the checkout:"]}
  setup:
    - state:
        apps.mail.mails.+: {tab: promotions, sender: "{{sender}}", address: offers@tunewave.example.com, to: "{{me}}", time: "{{time}}", subject: "{{subject}}", body: "{{opening}} {{voucher.code}}", code: "{{voucher.code}}"}
  checks:
    - {state: apps.music.receipts, contains: {plan: "{{plan.id}}", period: year, card: "{{cards.1}}", voucher: "{{voucher.code}}"}}
    - {state: apps.music.plan.renews, equals: true}
    - {state: apps.music.settings.wifi_quality, equals: lossless}
    - {answer: "{{paid}}", label: Amount paid, type: number}
  expected_changes: [apps.music.plan.code, apps.music.plan.period, apps.music.plan.renews_at]
  via_screens: [mail/message, music/confirm]
  goal_screen: music/choice
  solution:
    - tap: Postbird
    - tap: {id: tab, text: Promotions}
    - tap: {id: mail, text: "{{subject}}"}
    - tap: {id: copy}
    - press: home
    - tap: Tunewave
    - tap: {id: premium}
    - tap: {id: plan, text: "{{plan.name}}"}
    - tap: {id: period, has: "{{yearly}}"}
    - tap: {id: card, has: "{{cards.1}}"}
    - long_press: {id: voucher}
    - tap: {id: buy}
    - tap: {id: enter}
    - tap: {id: home}
    - tap: {id: settings}
    - tap: {id: choice, text: Wi-Fi streaming}
    - tap: {id: option, text: Lossless}
