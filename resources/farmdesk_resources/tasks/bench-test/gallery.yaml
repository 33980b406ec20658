- id: gallery-count-album-favourites
  instruction: How many of the pictures in my Gallery album "{{album.name}}" are favourites?
  wordings: ['In Gallery, count the pictures with a heart in the album "{{album.name}}"']
  translations: {zh: ["图库的“{{album.name}}”相册里有几张照片是已收藏的？"]}
  apps: [gallery]
  parameters:
    album: {state: apps.gallery.albums}
    hearts:
      state: apps.gallery.photos
      where: {albums: {has: "{{album.name}}"}, favourite: true}
      take: every
      must: {size: {in: [1, 2, 3, 4]}}
    count: {state: apps.gallery.photos, where: {albums: {has: "{{album.name}}"}, favourite: true}, take: count}
  checks:
    - {answer: "{{count}}", label: Favourites in the album, type: number}
  goal_screen: gallery/album
  solution:
    - tap: Gallery
    - tap: {id: albums}
    - tap: {id: album, text: "{{album.name}}"}
    - {for_each: hearts, do: [{see: {id: photo, text: "{{hearts.title}}", has: Favourite}}]}

- id: gallery-send-last-shot
  instruction: From Gallery, share the last picture that I took at {{place}} with {{friend.name}} on Chatwick. Ignore the bin
  wordings: ["Send {{friend.name}} my latest {{place}} picture, from Gallery through Chatwick. Binned ones do not count"]
  translations: {zh: ["把图库里我在{{place}}拍的最后一张照片（回收站里的不算）通过{{chat}}分享给{{friend.name}}"]}
  apps: [gallery, chat]
  difficulty: L2
  parameters:
    photo: {state: apps.gallery.photos, key: place, where: {binned: false}}
    place: {choices: ["{{photo.place}}"]}
    last: {state: apps.gallery.photos, where: {place: "{{place}}", binned: false}, most: time}
    friend: {state: apps.chat.chats, where: {kind: friend, blocked: false, archived: false, nickname: ""}}
    chat: {choices: [Chatwick]}
  checks:
    - {state: apps.chat.messages, contains: {chat: "{{friend.id}}", kind: image, source: "{{last.id}}"}}
  goal_screen: chat/share
  solution:
    - tap: Gallery
    - tap: {id: search}
    - tap: {id: place, text: "{{place}}"}
    - tap: {id: photo, text: "{{last.title}}"}
    - tap: {id: share}
    - tap: Chatwick
    - tap: {id: pick, text: "{{friend.name}}"}
    - tap: {id: confirm}

- id: gallery-keep-only-favourites
  instruction: In Gallery, move every picture from {{place}} that is not a favourite to the bin, and tell me how many you moved
  wordings: ["Of my {{place}} pictures in Gallery I want only the favourites. Bin the others. How many was that?"]
  translations: {zh: ["在图库中把{{place}}的照片里没有收藏的都移到回收站，并告诉我移了几张"]}
  apps: [gallery]
  difficulty: L2
  risk: [deletion]
  parameters:
    photo: {state: apps.gallery.photos, key: place, where: {favourite: true}}
    place: {choices: ["{{photo.place}}"]}
    rest: {state: apps.gallery.photos, where: {place: "{{place}}", favourite: false, binned: false}, most: time, take: every}
    count: {state: apps.gallery.photos, where: {place: "{{place}}", favourite: false, binned: false}, take: count, must: {at_least: 2}}
  checks:
    - {state: "apps.gallery.photos.{{rest.id}}.binned", equals: true, for_each: rest}
    - {answer: "{{count}}", label: Pictures moved, type: number}
  goal_screen: gallery/delete
  solution:
    - tap: Gallery
    - tap: {id: search}
    - tap: {id: place, text: "{{place}}"}
    - {for_each: rest, do: [{long_press: {id: photo, text: "{{rest.title}}"}}]}
    - tap: {id: delete}
    - tap: {id: enter}

- id: gallery-sort-out-by-size
  instruction: >-
    Compare the file sizes of my {{place}} pictures in Gallery, leaving the bin aside. Add the largest to the album
    "{{album.name}}", and change the title of the smallest to "{{title}}"
  wordings:
    - >-
      Among the Gallery pictures from {{place}} that are not in the bin, retitle the one with the smallest file
      "{{title}}", and put the one with the biggest file in my "{{album.name}}" album
  translations: {zh: ["比较图库里在{{place}}拍的照片的文件大小（回收站里的不算），把最大的一张加入相册“{{album.name}}”，把最小的一张的标题改为“{{title}}”"]}
  apps: [gallery]
  difficulty: L4
  parameters:
    photo: {state: apps.gallery.photos, key: place, where: {binned: false}}
    place: {choices: ["{{photo.place}}"]}
    photos: {state: apps.gallery.photos, where: {place: "{{place}}", binned: false}, take: every, must: {size: 3}}
    largest: {state: apps.gallery.photos, where: {place: "{{place}}", binned: false}, most: size_kb}
    smallest: {state: apps.gallery.photos, where: {place: "{{place}}", binned: false}, least: size_kb}
    album: {state: apps.gallery.albums, not_in: "apps.gallery.photos.{{largest.id}}.albums"}
    title: {choices: [For the web, Thumbnail, Low quality, Quick snap, Email copy]}
  checks:
    - {state: "apps.gallery.photos.{{largest.id}}.albums", contains: "{{album.name}}"}
    - {state: "apps.gallery.photos.{{smallest.id}}.title", equals: "{{title}}"}
  via_screens: [gallery/details]
  goal_screen: gallery/edit
  solution:
    - tap: Gallery
    - tap: {id: search}
    - tap: {id: place, text: "{{place}}"}
    - for_each: photos
      do:
        - tap: {id: photo, text: "{{photos.title}}"}
        - tap: {id: details}
        - see: {id: fact, text: Size}
        - tap: {id: cancel}
        - tap: {id: up}
    - tap: {id: photo, text: "{{largest.title}}"}
    - tap: {id: add}
    - tap: {id: album, text: "{{album.name}}"}
    - tap: {id: up}
    - tap: {id: photo, text: "{{smallest.title}}"}
    - tap: {id: edit}
    - tap: {id: title, role: field}
    - tap: {id: clear}
    - type: "{{title}}"
    - tap: {id: enter}
