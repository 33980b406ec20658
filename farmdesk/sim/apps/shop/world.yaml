categories:
  - {id: electronics, name: Electronics, icon: headphones, colour: "#3d6fe0"}
  - {id: kitchen, name: Kitchen, icon: pot-steam, colour: "#e0701a"}
  - {id: living, name: Living, icon: sofa, colour: "#169a8c"}
  - {id: fashion, name: Fashion, icon: tshirt-crew, colour: "#d2457f"}
  - {id: outdoors, name: Outdoors, icon: tent, colour: "#3f9142"}
  - {id: beauty, name: Beauty, icon: lotion, colour: "#8a55d1"}
  - {id: toys, name: Toys, icon: teddy-bear, colour: "#c48a00"}
kinds:
  - id: headphones
    name: Headphones
    category: electronics
    icon: headphones
    colours: [Black, White, Navy]
    sizes: []
    step: 0
    about: Up to 40 hours on a charge, with soft cushions and a folding band.
  - id: speaker
    name: Speaker
    category: electronics
    icon: speaker
    colours: [Black, Red, Green]
    sizes: []
    step: 0
    about: Deep bass from a splash-proof case. Pair two for stereo.
  - id: tablet
    name: Tablet
    category: electronics
    icon: tablet
    colours: [Gray, Silver]
    sizes: [64 GB, 128 GB, 256 GB]
    step: 4000
    about: A bright screen for reading and films, in a thin metal body.
  - id: kettle
    name: Kettle
    category: kitchen
    icon: kettle
    colours: [White, Black, Cream]
    sizes: []
    step: 0
    about: Boils in three minutes and switches itself off. Steel inside.
  - id: blender
    name: Blender
    category: kitchen
    icon: blender
    colours: []
    sizes: []
    step: 0
    about: Crushes ice and nuts. The jug goes in the dishwasher.
  - id: pan
    name: Saucepan
    category: kitchen
    icon: pot
    colours: []
    sizes: [16 cm, 20 cm, 24 cm]
    step: 600
    about: Heats evenly on any stove, and comes with a glass lid.
  - id: lamp
    name: Lamp
    category: living
    icon: desk-lamp
    colours: [White, Black, Green]
    sizes: []
    step: 0
    about: Flicker-free light that dims from daylight to warm.
  - id: chair
    name: Chair
    category: living
    icon: chair-rolling
    colours: [Gray, Black, Cream]
    sizes: []
    step: 0
    about: Supports your back all day. Put together in ten minutes.
  - id: fan
    name: Fan
    category: living
    icon: fan
    colours: []
    sizes: []
    step: 0
    about: Quiet enough to sleep by, with a timer and five speeds.
  - id: shirt
    name: T-shirt
    category: fashion
    icon: tshirt-crew
    colours: [White, Black, Navy, Green]
    sizes: [S, M, L, XL]
    step: 0
    about: Soft, breathable and true to size. Machine washable.
  - id: sneakers
    name: Sneakers
    category: fashion
    icon: shoe-sneaker
    colours: [White, Gray, Red]
    sizes: ["38", "39", "40", "41", "42", "43"]
    step: 0
    about: A cushioned sole that grips wet streets.
  - id: backpack
    name: Backpack
    category: fashion
    icon: bag-personal
    colours: [Black, Navy, Cream]
    sizes: []
    step: 0
    about: Sheds rain, and has a padded sleeve for a laptop.
  - id: tent
    name: Tent
    category: outdoors
    icon: tent
    colours: []
    sizes: [2 people, 3 people, 4 people]
    step: 2500
    about: Goes up in minutes and stays dry in a storm.
  - id: dumbbells
    name: Dumbbells
    category: outdoors
    icon: dumbbell
    colours: []
    sizes: [2 kg, 5 kg, 10 kg]
    step: 900
    about: Sold as a pair, with a coating that spares the floor.
  - id: flashlight
    name: Flashlight
    category: outdoors
    icon: flashlight
    colours: []
    sizes: []
    step: 0
    about: Throws a beam 200 meters and charges by cable.
  - id: dryer
    name: Hair Dryer
    category: beauty
    icon: hair-dryer
    colours: [White, Red, Gray]
    sizes: []
    step: 0
    about: Dries fast at a gentle heat. Two nozzles are included.
  - id: toothbrush
    name: Toothbrush
    category: beauty
    icon: toothbrush-electric
    colours: [White, Black, Green]
    sizes: []
    step: 0
    about: Times your two minutes, and lasts a month on a charge.
  - id: lotion
    name: Lotion
    category: beauty
    icon: lotion
    colours: []
    sizes: [200 ml, 400 ml, 750 ml]
    step: 450
    about: Sinks in at once and suits sensitive skin.
  - id: puzzle
    name: Puzzle
    category: toys
    icon: puzzle
    colours: []
    sizes: []
    step: 0
    about: A thousand matte pieces, with a poster to follow.
  - id: bear
    name: Teddy Bear
    category: toys
    icon: teddy-bear
    colours: []
    sizes: [25 cm, 40 cm, 60 cm]
    step: 800
    about: Very soft and washable, with stitched eyes.
  - id: robot
    name: Robot
    category: toys
    icon: robot
    colours: []
    sizes: []
    step: 0
    about: Follows lines and learns simple programs. For ages six and up.
goods:
  - {id: g1, name: Studio Headphones, kind: headphones, brand: Norvik, price: 12900, warranty: 6}
  - {id: g2, name: Commuter Headphones, kind: headphones, brand: Tessoro, price: 7900, warranty: 18}
  - {id: g3, name: Featherlight Headphones, kind: headphones, brand: Wrenly, price: 4500, warranty: 36}
  - {id: g4, name: Boulder Speaker, kind: speaker, brand: Miravo, price: 8900, warranty: 24}
  - {id: g5, name: Pocket Speaker, kind: speaker, brand: Oblu, price: 3400, warranty: 6}
  - {id: g6, name: Patio Speaker, kind: speaker, brand: Halden, price: 6200, warranty: 18}
  - {id: g7, name: Slate Tablet, kind: tablet, brand: Kindra, price: 22900, warranty: 12}
  - {id: g8, name: Canvas Tablet, kind: tablet, brand: Norvik, price: 31900, warranty: 24}
  - {id: g9, name: Junior Tablet, kind: tablet, brand: Tessoro, price: 13900, warranty: 6}
  - {id: g10, name: Gooseneck Kettle, kind: kettle, brand: Wrenly, price: 5400, warranty: 36}
  - {id: g11, name: Glass Kettle, kind: kettle, brand: Miravo, price: 3600, warranty: 12}
  - {id: g12, name: Retro Kettle, kind: kettle, brand: Oblu, price: 4700, warranty: 24}
  - {id: g13, name: Cyclone Blender, kind: blender, brand: Halden, price: 8400, warranty: 18}
  - {id: g14, name: Smoothie Blender, kind: blender, brand: Kindra, price: 3900, warranty: 36}
  - {id: g15, name: Whisper Blender, kind: blender, brand: Norvik, price: 6800, warranty: 12}
  - {id: g16, name: Copper Saucepan, kind: pan, brand: Tessoro, price: 5200, warranty: 6}
  - {id: g17, name: Enamel Saucepan, kind: pan, brand: Wrenly, price: 4100, warranty: 18}
  - {id: g18, name: Nonstick Saucepan, kind: pan, brand: Miravo, price: 2600, warranty: 36}
  - {id: g19, name: Architect Lamp, kind: lamp, brand: Oblu, price: 4800, warranty: 24}
  - {id: g20, name: Bedside Lamp, kind: lamp, brand: Halden, price: 2400, warranty: 6}
  - {id: g21, name: Reading Lamp, kind: lamp, brand: Kindra, price: 3500, warranty: 18}
  - {id: g22, name: Mesh Chair, kind: chair, brand: Norvik, price: 11900, warranty: 12}
  - {id: g23, name: Swivel Chair, kind: chair, brand: Tessoro, price: 8600, warranty: 24}
  - {id: g24, name: Executive Chair, kind: chair, brand: Wrenly, price: 17400, warranty: 6}
  - {id: g25, name: Breeze Fan, kind: fan, brand: Miravo, price: 4400, warranty: 36}
  - {id: g26, name: Turbo Fan, kind: fan, brand: Oblu, price: 6600, warranty: 12}
  - {id: g27, name: Clip-on Fan, kind: fan, brand: Halden, price: 1700, warranty: 24}
  - {id: g28, name: Cotton T-shirt, kind: shirt, brand: Kindra, price: 1600, warranty: 0}
  - {id: g29, name: Linen T-shirt, kind: shirt, brand: Norvik, price: 2800, warranty: 0}
  - {id: g30, name: Merino T-shirt, kind: shirt, brand: Tessoro, price: 4200, warranty: 0}
  - {id: g31, name: Trail Sneakers, kind: sneakers, brand: Wrenly, price: 8800, warranty: 0}
  - {id: g32, name: Court Sneakers, kind: sneakers, brand: Miravo, price: 6400, warranty: 0}
  - {id: g33, name: Knit Sneakers, kind: sneakers, brand: Oblu, price: 5200, warranty: 0}
  - {id: g34, name: Campus Backpack, kind: backpack, brand: Halden, price: 3800, warranty: 24}
  - {id: g35, name: Rolltop Backpack, kind: backpack, brand: Kindra, price: 6900, warranty: 6}
  - {id: g36, name: Weekender Backpack, kind: backpack, brand: Norvik, price: 5700, warranty: 18}
  - {id: g37, name: Dome Tent, kind: tent, brand: Tessoro, price: 9200, warranty: 12}
  - {id: g38, name: Alpine Tent, kind: tent, brand: Wrenly, price: 16800, warranty: 24}
  - {id: g39, name: Festival Tent, kind: tent, brand: Miravo, price: 4900, warranty: 6}
  - {id: g40, name: Hex Dumbbells, kind: dumbbells, brand: Oblu, price: 2700, warranty: 36}
  - {id: g41, name: Chrome Dumbbells, kind: dumbbells, brand: Halden, price: 3600, warranty: 12}
  - {id: g42, name: Neoprene Dumbbells, kind: dumbbells, brand: Kindra, price: 1900, warranty: 24}
  - {id: g43, name: Ranger Flashlight, kind: flashlight, brand: Norvik, price: 3200, warranty: 18}
  - {id: g44, name: Keychain Flashlight, kind: flashlight, brand: Tessoro, price: 1200, warranty: 36}
  - {id: g45, name: Beacon Flashlight, kind: flashlight, brand: Wrenly, price: 4600, warranty: 12}
  - {id: g46, name: Ionic Hair Dryer, kind: dryer, brand: Miravo, price: 7200, warranty: 6}
  - {id: g47, name: Folding Hair Dryer, kind: dryer, brand: Oblu, price: 2900, warranty: 18}
  - {id: g48, name: Salon Hair Dryer, kind: dryer, brand: Halden, price: 10400, warranty: 36}
  - {id: g49, name: Sonic Toothbrush, kind: toothbrush, brand: Kindra, price: 4900, warranty: 24}
  - {id: g50, name: Gentle Toothbrush, kind: toothbrush, brand: Norvik, price: 3100, warranty: 6}
  - {id: g51, name: Orbit Toothbrush, kind: toothbrush, brand: Tessoro, price: 6300, warranty: 18}
  - {id: g52, name: Oat Lotion, kind: lotion, brand: Wrenly, price: 1100, warranty: 0}
  - {id: g53, name: Aloe Lotion, kind: lotion, brand: Miravo, price: 1400, warranty: 0}
  - {id: g54, name: Shea Lotion, kind: lotion, brand: Oblu, price: 1800, warranty: 0}
  - {id: g55, name: Lighthouse Puzzle, kind: puzzle, brand: Halden, price: 1900, warranty: 0}
  - {id: g56, name: Galaxy Puzzle, kind: puzzle, brand: Kindra, price: 2400, warranty: 0}
  - {id: g57, name: Jungle Puzzle, kind: puzzle, brand: Norvik, price: 1500, warranty: 0}
  - {id: g58, name: Honey Teddy Bear, kind: bear, brand: Tessoro, price: 2200, warranty: 0}
  - {id: g59, name: Polar Teddy Bear, kind: bear, brand: Wrenly, price: 2700, warranty: 0}
  - {id: g60, name: Sleepy Teddy Bear, kind: bear, brand: Miravo, price: 1700, warranty: 0}
  - {id: g61, name: Coding Robot, kind: robot, brand: Oblu, price: 7400, warranty: 6}
  - {id: g62, name: Dancing Robot, kind: robot, brand: Halden, price: 3300, warranty: 18}
  - {id: g63, name: Solar Robot, kind: robot, brand: Kindra, price: 2500, warranty: 36}
# Only the listed ones show in the coupon center; the others must be entered by their code.
promotions:
  - {id: v0, code: HELLO3, discount: 300, minimum: 2000, listed: true}
  - {id: v1, code: NEST5, discount: 500, minimum: 4000, listed: true}
  - {id: v2, code: TREAT8, discount: 800, minimum: 6000, listed: true}
  - {id: v3, code: SAVE12, discount: 1200, minimum: 9000, listed: true}
  - {id: v4, code: BIG20, discount: 2000, minimum: 15000, listed: true}
  - {id: v5, code: MEGA35, discount: 3500, minimum: 25000, listed: true}
  - {id: v6, code: ULTRA60, discount: 6000, minimum: 50000, listed: true}
  - {id: v7, code: PAL7K2, discount: 700, minimum: 2500, listed: false}
  - {id: v8, code: VIP9Q4, discount: 900, minimum: 3000, listed: false}
  - {id: v9, code: GIFT6M8, discount: 600, minimum: 2000, listed: false}
  - {id: v10, code: BDAY10X, discount: 1000, minimum: 3000, listed: false}
  - {id: v11, code: THX4W7, discount: 400, minimum: 1500, listed: false}
  - {id: v12, code: CLUB8R3, discount: 800, minimum: 2500, listed: false}
streets:
  - 14 Alder Row
  - 27 Mill Lane
  - 8 Quarry Street
  - 112 Linden Avenue
  - 53 Foundry Road
  - 9 Orchard Close
  - 340 Canal Street
  - 71 Heron Way
  - 26 Station Square
  - 185 Maple Drive
  - 4 Lantern Court
  - 62 Willow Bank
  - 230 Market Street
  - 17 Beacon Hill
  - 98 Garden Terrace
  - 45 Ferry Road
cities:
  - Ashford
  - Brookvale
  - Cedar Falls
  - Eastmere
  - Fairhaven
  - Kingsbridge
  - Millbrook
  - Northgate
  - Redcliff
  - Westport
couriers:
  - Swiftpost
  - Parcelgo
  - Redwing Express
  - Northstar Freight
opinions:
  - {stars: 5, text: "Exactly as described, and it came a day early."}
  - {stars: 5, text: "My second one. The first was a gift and they loved it."}
  - {stars: 5, text: "Feels far more expensive than it is."}
  - {stars: 5, text: "Three months of use and still like new."}
  - {stars: 5, text: "Well packed and well made. No complaints."}
  - {stars: 4, text: "Good value, though the box was a little dented."}
  - {stars: 4, text: "Does the job. Slightly smaller than I expected."}
  - {stars: 4, text: "Happy with it, but delivery took a week."}
  - {stars: 3, text: "Fine for the price. The finish could be better."}
  - {stars: 3, text: "It looks different from the photos."}
  - {stars: 2, text: "Mine had a scratch, and support was slow to reply."}
  - {stars: 1, text: "The wrong item came, so I sent it back."}
