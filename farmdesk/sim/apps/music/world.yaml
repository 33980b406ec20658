genres:
  - {id: pop, name: Pop, colour: '#b8266f'}
  - {id: rock, name: Rock, colour: '#b3261e'}
  - {id: hiphop, name: Hip-Hop, colour: '#a3530b'}
  - {id: electronic, name: Electronic, colour: '#4338ca'}
  - {id: jazz, name: Jazz, colour: '#0f6a8a'}
  - {id: folk, name: Folk, colour: '#2e6b34'}
  - {id: soul, name: Soul, colour: '#7b2fa8'}
  - {id: classical, name: Classical, colour: '#6b5340'}
artists:
  - {id: a0, name: Mira Solen, genre: Pop, listeners: 2417239, city: Stockholm, since: 2014}
  - {id: a1, name: Juno Park, genre: Pop, listeners: 3076442, city: Seoul, since: 2013}
  - {id: a2, name: The Rust Foxes, genre: Rock, listeners: 4528156, city: Manchester, since: 2013}
  - {id: a3, name: Velvet Quarry, genre: Rock, listeners: 1025850, city: Seattle, since: 2018}
  - {id: a4, name: Kojo Verse, genre: Hip-Hop, listeners: 6798500, city: Accra, since: 2016}
  - {id: a5, name: Lady Cipher, genre: Hip-Hop, listeners: 1964290, city: Atlanta, since: 2013}
  - {id: a6, name: Neon Tundra, genre: Electronic, listeners: 1822289, city: Reykjavik, since: 2013}
  - {id: a7, name: Pixel Moth, genre: Electronic, listeners: 6229648, city: Berlin, since: 2019}
  - {id: a8, name: Otis Vane Trio, genre: Jazz, listeners: 5352013, city: Chicago, since: 2020}
  - {id: a9, name: Nina Calloway, genre: Jazz, listeners: 507481, city: Montreal, since: 2020}
  - {id: a10, name: Wren & Willow, genre: Folk, listeners: 5121115, city: Galway, since: 2008}
  - {id: a11, name: Caleb Marsh, genre: Folk, listeners: 8553856, city: Nashville, since: 2014}
  - {id: a12, name: Della Monroe, genre: Soul, listeners: 6842368, city: Detroit, since: 2011}
  - {id: a13, name: The Night Owls, genre: Soul, listeners: 8042873, city: Memphis, since: 2015}
  - {id: a14, name: Ilya Brandt, genre: Classical, listeners: 6237575, city: Vienna, since: 2018}
  - {id: a15, name: Aster Quartet, genre: Classical, listeners: 8164229, city: Prague, since: 2008}
albums:
  - id: b0
    title: Glass Summer
    artist: Mira Solen
    artist_id: a0
    genre: Pop
    year: 2018
    songs: [s0, s1, s2, s3, s4, s5]
  - id: b1
    title: Afterglow Diary
    artist: Mira Solen
    artist_id: a0
    genre: Pop
    year: 2022
    songs: [s6, s7, s8, s9, s10]
  - id: b2
    title: Candy Weather
    artist: Juno Park
    artist_id: a1
    genre: Pop
    year: 2015
    songs: [s11, s12, s13, s14, s15]
  - id: b3
    title: Iron Orchard
    artist: The Rust Foxes
    artist_id: a2
    genre: Rock
    year: 2016
    songs: [s16, s17, s18, s19, s20]
  - id: b4
    title: Louder Than Rain
    artist: The Rust Foxes
    artist_id: a2
    genre: Rock
    year: 2023
    songs: [s21, s22, s23, s24, s25]
  - id: b5
    title: Fault Lines
    artist: Velvet Quarry
    artist_id: a3
    genre: Rock
    year: 2022
    songs: [s26, s27, s28, s29, s30]
  - id: b6
    title: Corner Store Poems
    artist: Kojo Verse
    artist_id: a4
    genre: Hip-Hop
    year: 2020
    songs: [s31, s32, s33, s34, s35]
  - id: b7
    title: Long Game
    artist: Kojo Verse
    artist_id: a4
    genre: Hip-Hop
    year: 2022
    songs: [s36, s37, s38, s39, s40]
  - id: b8
    title: Plain Text
    artist: Lady Cipher
    artist_id: a5
    genre: Hip-Hop
    year: 2016
    songs: [s41, s42, s43, s44, s45]
  - id: b9
    title: Polar Circuit
    artist: Neon Tundra
    artist_id: a6
    genre: Electronic
    year: 2016
    songs: [s46, s47, s48, s49, s50, s51]
  - id: b10
    title: Thaw Cycle
    artist: Neon Tundra
    artist_id: a6
    genre: Electronic
    year: 2022
    songs: [s52, s53, s54, s55, s56]
  - id: b11
    title: Lamplight Loops
    artist: Pixel Moth
    artist_id: a7
    genre: Electronic
    year: 2023
    songs: [s57, s58, s59, s60, s61]
  - id: b12
    title: Blue Hour Sessions
    artist: Otis Vane Trio
    artist_id: a8
    genre: Jazz
    year: 2021
    songs: [s62, s63, s64, s65, s66]
  - id: b13
    title: Brass Tacks
    artist: Otis Vane Trio
    artist_id: a8
    genre: Jazz
    year: 2025
    songs: [s67, s68, s69, s70, s71]
  - id: b14
    title: Satin Letters
    artist: Nina Calloway
    artist_id: a9
    genre: Jazz
    year: 2022
    songs: [s72, s73, s74, s75, s76]
  - id: b15
    title: Hedgerow Songs
    artist: Wren & Willow
    artist_id: a10
    genre: Folk
    year: 2014
    songs: [s77, s78, s79, s80, s81]
  - id: b16
    title: Salt Meadow
    artist: Wren & Willow
    artist_id: a10
    genre: Folk
    year: 2022
    songs: [s82, s83, s84, s85, s86]
  - id: b17
    title: Porch Light
    artist: Caleb Marsh
    artist_id: a11
    genre: Folk
    year: 2017
    songs: [s87, s88, s89, s90, s91]
  - id: b18
    title: Honey and Thunder
    artist: Della Monroe
    artist_id: a12
    genre: Soul
    year: 2017
    songs: [s92, s93, s94, s95, s96]
  - id: b19
    title: Second Wind
    artist: Della Monroe
    artist_id: a12
    genre: Soul
    year: 2025
    songs: [s97, s98, s99, s100, s101]
  - id: b20
    title: Late Shift Love
    artist: The Night Owls
    artist_id: a13
    genre: Soul
    year: 2018
    songs: [s102, s103, s104, s105, s106]
  - id: b21
    title: Winter Preludes
    artist: Ilya Brandt
    artist_id: a14
    genre: Classical
    year: 2019
    songs: [s107, s108, s109, s110, s111]
  - id: b22
    title: Rooms for Piano
    artist: Ilya Brandt
    artist_id: a14
    genre: Classical
    year: 2025
    songs: [s112, s113, s114, s115, s116]
  - id: b23
    title: Four Rivers
    artist: Aster Quartet
    artist_id: a15
    genre: Classical
    year: 2014
    songs: [s117, s118, s119, s120, s121]
songs:
  - {id: s0, title: Paper Crowns, artist: Mira Solen, artist_id: a0, album: Glass Summer, album_id: b0, genre: Pop, year: 2018, seconds: 232, plays: 58181016}
  - {id: s1, title: Sugar Static, artist: Mira Solen, artist_id: a0, album: Glass Summer, album_id: b0, genre: Pop, year: 2018, seconds: 188, plays: 37124609}
  - {id: s2, title: Call It Even, artist: Mira Solen, artist_id: a0, album: Glass Summer, album_id: b0, genre: Pop, year: 2018, seconds: 251, plays: 18884521}
  - {id: s3, title: Pool Lights, artist: Mira Solen, artist_id: a0, album: Glass Summer, album_id: b0, genre: Pop, year: 2018, seconds: 316, plays: 47605480}
  - {id: s4, title: August Again, artist: Mira Solen, artist_id: a0, album: Glass Summer, album_id: b0, genre: Pop, year: 2018, seconds: 162, plays: 28070077}
  - {id: s5, title: Tangerine Sky, artist: Mira Solen, artist_id: a0, album: Glass Summer, album_id: b0, genre: Pop, year: 2018, seconds: 168, plays: 24276725}
  - {id: s6, title: Last Bus Out, artist: Mira Solen, artist_id: a0, album: Afterglow Diary, album_id: b1, genre: Pop, year: 2022, seconds: 287, plays: 46016768}
  - {id: s7, title: Polaroid Heart, artist: Mira Solen, artist_id: a0, album: Afterglow Diary, album_id: b1, genre: Pop, year: 2022, seconds: 174, plays: 59537176}
  - {id: s8, title: Say It Twice, artist: Mira Solen, artist_id: a0, album: Afterglow Diary, album_id: b1, genre: Pop, year: 2022, seconds: 243, plays: 25730983}
  - {id: s9, title: Silver Shoes, artist: Mira Solen, artist_id: a0, album: Afterglow Diary, album_id: b1, genre: Pop, year: 2022, seconds: 299, plays: 15685471}
  - {id: s10, title: Stay Till Five, artist: Mira Solen, artist_id: a0, album: Afterglow Diary, album_id: b1, genre: Pop, year: 2022, seconds: 164, plays: 10328130}
  - {id: s11, title: Bubble Wrap, artist: Juno Park, artist_id: a1, album: Candy Weather, album_id: b2, genre: Pop, year: 2015, seconds: 279, plays: 15766361}
  - {id: s12, title: Rooftop Radio, artist: Juno Park, artist_id: a1, album: Candy Weather, album_id: b2, genre: Pop, year: 2015, seconds: 204, plays: 44392306}
  - {id: s13, title: Cherry Soda, artist: Juno Park, artist_id: a1, album: Candy Weather, album_id: b2, genre: Pop, year: 2015, seconds: 159, plays: 15858919}
  - {id: s14, title: Blink Twice, artist: Juno Park, artist_id: a1, album: Candy Weather, album_id: b2, genre: Pop, year: 2015, seconds: 172, plays: 1009538}
  - {id: s15, title: Daydream Express, artist: Juno Park, artist_id: a1, album: Candy Weather, album_id: b2, genre: Pop, year: 2015, seconds: 261, plays: 32745297}
  - {id: s16, title: Gravel Road, artist: The Rust Foxes, artist_id: a2, album: Iron Orchard, album_id: b3, genre: Rock, year: 2016, seconds: 257, plays: 474717}
  - {id: s17, title: Burn the Maps, artist: The Rust Foxes, artist_id: a2, album: Iron Orchard, album_id: b3, genre: Rock, year: 2016, seconds: 167, plays: 9976177}
  - {id: s18, title: Wolves at Dawn, artist: The Rust Foxes, artist_id: a2, album: Iron Orchard, album_id: b3, genre: Rock, year: 2016, seconds: 211, plays: 28315023}
  - {id: s19, title: Broken Amplifier, artist: The Rust Foxes, artist_id: a2, album: Iron Orchard, album_id: b3, genre: Rock, year: 2016, seconds: 173, plays: 36075792}
  - {id: s20, title: Thunder Debt, artist: The Rust Foxes, artist_id: a2, album: Iron Orchard, album_id: b3, genre: Rock, year: 2016, seconds: 291, plays: 24980187}
  - {id: s21, title: Matchstick City, artist: The Rust Foxes, artist_id: a2, album: Louder Than Rain, album_id: b4, genre: Rock, year: 2023, seconds: 258, plays: 41123819}
  - {id: s22, title: Kick the Door, artist: The Rust Foxes, artist_id: a2, album: Louder Than Rain, album_id: b4, genre: Rock, year: 2023, seconds: 165, plays: 38206516}
  - {id: s23, title: Black Ice, artist: The Rust Foxes, artist_id: a2, album: Louder Than Rain, album_id: b4, genre: Rock, year: 2023, seconds: 294, plays: 21581667}
  - {id: s24, title: Engine Song, artist: The Rust Foxes, artist_id: a2, album: Louder Than Rain, album_id: b4, genre: Rock, year: 2023, seconds: 181, plays: 8621592}
  - {id: s25, title: No Brakes, artist: The Rust Foxes, artist_id: a2, album: Louder Than Rain, album_id: b4, genre: Rock, year: 2023, seconds: 207, plays: 46538244}
  - {id: s26, title: Landslide Hymn, artist: Velvet Quarry, artist_id: a3, album: Fault Lines, album_id: b5, genre: Rock, year: 2022, seconds: 320, plays: 58650444}
  - {id: s27, title: Copper Veins, artist: Velvet Quarry, artist_id: a3, album: Fault Lines, album_id: b5, genre: Rock, year: 2022, seconds: 307, plays: 52542866}
  - {id: s28, title: Hollow Hill, artist: Velvet Quarry, artist_id: a3, album: Fault Lines, album_id: b5, genre: Rock, year: 2022, seconds: 297, plays: 58887586}
  - {id: s29, title: Dynamite Waltz, artist: Velvet Quarry, artist_id: a3, album: Fault Lines, album_id: b5, genre: Rock, year: 2022, seconds: 303, plays: 45872621}
  - {id: s30, title: Dust Choir, artist: Velvet Quarry, artist_id: a3, album: Fault Lines, album_id: b5, genre: Rock, year: 2022, seconds: 327, plays: 53744358}
  - {id: s31, title: Small Change, artist: Kojo Verse, artist_id: a4, album: Corner Store Poems, album_id: b6, genre: Hip-Hop, year: 2020, seconds: 325, plays: 26648946}
  - {id: s32, title: Ninth Floor, artist: Kojo Verse, artist_id: a4, album: Corner Store Poems, album_id: b6, genre: Hip-Hop, year: 2020, seconds: 206, plays: 7148256}
  - {id: s33, title: Fresh Laces, artist: Kojo Verse, artist_id: a4, album: Corner Store Poems, album_id: b6, genre: Hip-Hop, year: 2020, seconds: 161, plays: 32514449}
  - {id: s34, title: Rent Day, artist: Kojo Verse, artist_id: a4, album: Corner Store Poems, album_id: b6, genre: Hip-Hop, year: 2020, seconds: 292, plays: 42766452}
  - {id: s35, title: Mama's Kitchen, artist: Kojo Verse, artist_id: a4, album: Corner Store Poems, album_id: b6, genre: Hip-Hop, year: 2020, seconds: 184, plays: 27073250}
  - {id: s36, title: Chess in the Park, artist: Kojo Verse, artist_id: a4, album: Long Game, album_id: b7, genre: Hip-Hop, year: 2022, seconds: 224, plays: 4377380}
  - {id: s37, title: Overtime Flow, artist: Kojo Verse, artist_id: a4, album: Long Game, album_id: b7, genre: Hip-Hop, year: 2022, seconds: 313, plays: 12991589}
  - {id: s38, title: Gold Tooth, artist: Kojo Verse, artist_id: a4, album: Long Game, album_id: b7, genre: Hip-Hop, year: 2022, seconds: 186, plays: 4719621}
  - {id: s39, title: Block Party, artist: Kojo Verse, artist_id: a4, album: Long Game, album_id: b7, genre: Hip-Hop, year: 2022, seconds: 288, plays: 14209860}
  - {id: s40, title: Victory Lap, artist: Kojo Verse, artist_id: a4, album: Long Game, album_id: b7, genre: Hip-Hop, year: 2022, seconds: 180, plays: 29769968}
  - {id: s41, title: Read the Room, artist: Lady Cipher, artist_id: a5, album: Plain Text, album_id: b8, genre: Hip-Hop, year: 2016, seconds: 228, plays: 40514124}
  - {id: s42, title: Queen's Gambit Blues, artist: Lady Cipher, artist_id: a5, album: Plain Text, album_id: b8, genre: Hip-Hop, year: 2016, seconds: 196, plays: 3728289}
  - {id: s43, title: Loose Lips, artist: Lady Cipher, artist_id: a5, album: Plain Text, album_id: b8, genre: Hip-Hop, year: 2016, seconds: 176, plays: 7070578}
  - {id: s44, title: Top Shelf, artist: Lady Cipher, artist_id: a5, album: Plain Text, album_id: b8, genre: Hip-Hop, year: 2016, seconds: 198, plays: 215655}
  - {id: s45, title: Mic Check, artist: Lady Cipher, artist_id: a5, album: Plain Text, album_id: b8, genre: Hip-Hop, year: 2016, seconds: 245, plays: 38236204}
  - {id: s46, title: Aurora Protocol, artist: Neon Tundra, artist_id: a6, album: Polar Circuit, album_id: b9, genre: Electronic, year: 2016, seconds: 322, plays: 41387210}
  - {id: s47, title: Ice Pixel, artist: Neon Tundra, artist_id: a6, album: Polar Circuit, album_id: b9, genre: Electronic, year: 2016, seconds: 166, plays: 1911335}
  - {id: s48, title: Midnight Sun Drive, artist: Neon Tundra, artist_id: a6, album: Polar Circuit, album_id: b9, genre: Electronic, year: 2016, seconds: 302, plays: 4918798}
  - {id: s49, title: Permafrost, artist: Neon Tundra, artist_id: a6, album: Polar Circuit, album_id: b9, genre: Electronic, year: 2016, seconds: 202, plays: 58875452}
  - {id: s50, title: Signal Lost, artist: Neon Tundra, artist_id: a6, album: Polar Circuit, album_id: b9, genre: Electronic, year: 2016, seconds: 277, plays: 14155468}
  - {id: s51, title: Whiteout, artist: Neon Tundra, artist_id: a6, album: Polar Circuit, album_id: b9, genre: Electronic, year: 2016, seconds: 259, plays: 41409472}
  - {id: s52, title: Meltwater, artist: Neon Tundra, artist_id: a6, album: Thaw Cycle, album_id: b10, genre: Electronic, year: 2022, seconds: 230, plays: 25448325}
  - {id: s53, title: Blue Voltage, artist: Neon Tundra, artist_id: a6, album: Thaw Cycle, album_id: b10, genre: Electronic, year: 2022, seconds: 209, plays: 10169054}
  - {id: s54, title: Glacier Disco, artist: Neon Tundra, artist_id: a6, album: Thaw Cycle, album_id: b10, genre: Electronic, year: 2022, seconds: 293, plays: 42774506}
  - {id: s55, title: Low Orbit, artist: Neon Tundra, artist_id: a6, album: Thaw Cycle, album_id: b10, genre: Electronic, year: 2022, seconds: 268, plays: 17128731}
  - {id: s56, title: Soft Reboot, artist: Neon Tundra, artist_id: a6, album: Thaw Cycle, album_id: b10, genre: Electronic, year: 2022, seconds: 208, plays: 23512917}
  - {id: s57, title: Flicker State, artist: Pixel Moth, artist_id: a7, album: Lamplight Loops, album_id: b11, genre: Electronic, year: 2023, seconds: 323, plays: 8443802}
  - {id: s58, title: Dial Tone Dreams, artist: Pixel Moth, artist_id: a7, album: Lamplight Loops, album_id: b11, genre: Electronic, year: 2023, seconds: 328, plays: 7941243}
  - {id: s59, title: Night Tram, artist: Pixel Moth, artist_id: a7, album: Lamplight Loops, album_id: b11, genre: Electronic, year: 2023, seconds: 305, plays: 57171192}
  - {id: s60, title: Wing Dust, artist: Pixel Moth, artist_id: a7, album: Lamplight Loops, album_id: b11, genre: Electronic, year: 2023, seconds: 300, plays: 32953692}
  - {id: s61, title: Basement Sunrise, artist: Pixel Moth, artist_id: a7, album: Lamplight Loops, album_id: b11, genre: Electronic, year: 2023, seconds: 310, plays: 31472023}
  - {id: s62, title: Smoke Rings, artist: Otis Vane Trio, artist_id: a8, album: Blue Hour Sessions, album_id: b12, genre: Jazz, year: 2021, seconds: 239, plays: 9871561}
  - {id: s63, title: Take the Stairs, artist: Otis Vane Trio, artist_id: a8, album: Blue Hour Sessions, album_id: b12, genre: Jazz, year: 2021, seconds: 249, plays: 7057694}
  - {id: s64, title: Two Olives, artist: Otis Vane Trio, artist_id: a8, album: Blue Hour Sessions, album_id: b12, genre: Jazz, year: 2021, seconds: 270, plays: 50509765}
  - {id: s65, title: Rain on Fifth, artist: Otis Vane Trio, artist_id: a8, album: Blue Hour Sessions, album_id: b12, genre: Jazz, year: 2021, seconds: 160, plays: 23193901}
  - {id: s66, title: Closing Time Waltz, artist: Otis Vane Trio, artist_id: a8, album: Blue Hour Sessions, album_id: b12, genre: Jazz, year: 2021, seconds: 223, plays: 49884129}
  - {id: s67, title: Walking Home, artist: Otis Vane Trio, artist_id: a8, album: Brass Tacks, album_id: b13, genre: Jazz, year: 2025, seconds: 271, plays: 17967534}
  - {id: s68, title: Crooked Tie, artist: Otis Vane Trio, artist_id: a8, album: Brass Tacks, album_id: b13, genre: Jazz, year: 2025, seconds: 217, plays: 32319774}
  - {id: s69, title: Sunday Brushes, artist: Otis Vane Trio, artist_id: a8, album: Brass Tacks, album_id: b13, genre: Jazz, year: 2025, seconds: 213, plays: 55823542}
  - {id: s70, title: Minor Detour, artist: Otis Vane Trio, artist_id: a8, album: Brass Tacks, album_id: b13, genre: Jazz, year: 2025, seconds: 193, plays: 46643143}
  - {id: s71, title: Nightcap, artist: Otis Vane Trio, artist_id: a8, album: Brass Tacks, album_id: b13, genre: Jazz, year: 2025, seconds: 321, plays: 11033961}
  - {id: s72, title: Moon Over Mercer, artist: Nina Calloway, artist_id: a9, album: Satin Letters, album_id: b14, genre: Jazz, year: 2022, seconds: 304, plays: 35650753}
  - {id: s73, title: Slow Elevator, artist: Nina Calloway, artist_id: a9, album: Satin Letters, album_id: b14, genre: Jazz, year: 2022, seconds: 309, plays: 24476796}
  - {id: s74, title: Lipstick Note, artist: Nina Calloway, artist_id: a9, album: Satin Letters, album_id: b14, genre: Jazz, year: 2022, seconds: 227, plays: 10038329}
  - {id: s75, title: Autumn Owes Me, artist: Nina Calloway, artist_id: a9, album: Satin Letters, album_id: b14, genre: Jazz, year: 2022, seconds: 326, plays: 46509651}
  - {id: s76, title: Table for One, artist: Nina Calloway, artist_id: a9, album: Satin Letters, album_id: b14, genre: Jazz, year: 2022, seconds: 281, plays: 36651684}
  - {id: s77, title: Blackberry Lane, artist: Wren & Willow, artist_id: a10, album: Hedgerow Songs, album_id: b15, genre: Folk, year: 2014, seconds: 215, plays: 58136762}
  - {id: s78, title: The Ferryman, artist: Wren & Willow, artist_id: a10, album: Hedgerow Songs, album_id: b15, genre: Folk, year: 2014, seconds: 203, plays: 6307614}
  - {id: s79, title: Wool and Smoke, artist: Wren & Willow, artist_id: a10, album: Hedgerow Songs, album_id: b15, genre: Folk, year: 2014, seconds: 171, plays: 46920975}
  - {id: s80, title: Harvest Letter, artist: Wren & Willow, artist_id: a10, album: Hedgerow Songs, album_id: b15, genre: Folk, year: 2014, seconds: 246, plays: 56937027}
  - {id: s81, title: Little Sparrow, artist: Wren & Willow, artist_id: a10, album: Hedgerow Songs, album_id: b15, genre: Folk, year: 2014, seconds: 278, plays: 17723144}
  - {id: s82, title: Low Tide Lullaby, artist: Wren & Willow, artist_id: a10, album: Salt Meadow, album_id: b16, genre: Folk, year: 2022, seconds: 169, plays: 34989024}
  - {id: s83, title: Stone Cottage, artist: Wren & Willow, artist_id: a10, album: Salt Meadow, album_id: b16, genre: Folk, year: 2022, seconds: 212, plays: 24808806}
  - {id: s84, title: North Wind Reel, artist: Wren & Willow, artist_id: a10, album: Salt Meadow, album_id: b16, genre: Folk, year: 2022, seconds: 269, plays: 11410001}
  - {id: s85, title: Empty Nets, artist: Wren & Willow, artist_id: a10, album: Salt Meadow, album_id: b16, genre: Folk, year: 2022, seconds: 155, plays: 24070365}
  - {id: s86, title: Lantern Walk, artist: Wren & Willow, artist_id: a10, album: Salt Meadow, album_id: b16, genre: Folk, year: 2022, seconds: 235, plays: 52003876}
  - {id: s87, title: Old Dog, artist: Caleb Marsh, artist_id: a11, album: Porch Light, album_id: b17, genre: Folk, year: 2017, seconds: 254, plays: 42910894}
  - {id: s88, title: County Line, artist: Caleb Marsh, artist_id: a11, album: Porch Light, album_id: b17, genre: Folk, year: 2017, seconds: 221, plays: 15168073}
  - {id: s89, title: Tin Roof, artist: Caleb Marsh, artist_id: a11, album: Porch Light, album_id: b17, genre: Folk, year: 2017, seconds: 263, plays: 41353049}
  - {id: s90, title: Father's Coat, artist: Caleb Marsh, artist_id: a11, album: Porch Light, album_id: b17, genre: Folk, year: 2017, seconds: 190, plays: 54659597}
  - {id: s91, title: River Knows, artist: Caleb Marsh, artist_id: a11, album: Porch Light, album_id: b17, genre: Folk, year: 2017, seconds: 248, plays: 53108578}
  - {id: s92, title: Hold Steady, artist: Della Monroe, artist_id: a12, album: Honey and Thunder, album_id: b18, genre: Soul, year: 2017, seconds: 194, plays: 54110299}
  - {id: s93, title: Sweet Trouble, artist: Della Monroe, artist_id: a12, album: Honey and Thunder, album_id: b18, genre: Soul, year: 2017, seconds: 226, plays: 15416229}
  - {id: s94, title: Church Shoes, artist: Della Monroe, artist_id: a12, album: Honey and Thunder, album_id: b18, genre: Soul, year: 2017, seconds: 260, plays: 13616268}
  - {id: s95, title: Mercy Street, artist: Della Monroe, artist_id: a12, album: Honey and Thunder, album_id: b18, genre: Soul, year: 2017, seconds: 275, plays: 34938146}
  - {id: s96, title: Good Ache, artist: Della Monroe, artist_id: a12, album: Honey and Thunder, album_id: b18, genre: Soul, year: 2017, seconds: 273, plays: 33270029}
  - {id: s97, title: Rise Easy, artist: Della Monroe, artist_id: a12, album: Second Wind, album_id: b19, genre: Soul, year: 2025, seconds: 158, plays: 24061398}
  - {id: s98, title: Velvet Rope, artist: Della Monroe, artist_id: a12, album: Second Wind, album_id: b19, genre: Soul, year: 2025, seconds: 296, plays: 49256847}
  - {id: s99, title: Warm Side, artist: Della Monroe, artist_id: a12, album: Second Wind, album_id: b19, genre: Soul, year: 2025, seconds: 306, plays: 2144824}
  - {id: s100, title: Tell the Neighbors, artist: Della Monroe, artist_id: a12, album: Second Wind, album_id: b19, genre: Soul, year: 2025, seconds: 210, plays: 2074825}
  - {id: s101, title: Amber Eyes, artist: Della Monroe, artist_id: a12, album: Second Wind, album_id: b19, genre: Soul, year: 2025, seconds: 329, plays: 53223662}
  - {id: s102, title: Diner Booth, artist: The Night Owls, artist_id: a13, album: Late Shift Love, album_id: b20, genre: Soul, year: 2018, seconds: 157, plays: 13195292}
  - {id: s103, title: Slow Burn, artist: The Night Owls, artist_id: a13, album: Late Shift Love, album_id: b20, genre: Soul, year: 2018, seconds: 189, plays: 46674360}
  - {id: s104, title: Jukebox Prayer, artist: The Night Owls, artist_id: a13, album: Late Shift Love, album_id: b20, genre: Soul, year: 2018, seconds: 240, plays: 40810192}
  - {id: s105, title: Three A.M. Train, artist: The Night Owls, artist_id: a13, album: Late Shift Love, album_id: b20, genre: Soul, year: 2018, seconds: 295, plays: 23304301}
  - {id: s106, title: Leave the Lamp On, artist: The Night Owls, artist_id: a13, album: Late Shift Love, album_id: b20, genre: Soul, year: 2018, seconds: 256, plays: 30212941}
  - {id: s107, title: First Snow, artist: Ilya Brandt, artist_id: a14, album: Winter Preludes, album_id: b21, genre: Classical, year: 2019, seconds: 199, plays: 14994976}
  - {id: s108, title: Frozen Fountain, artist: Ilya Brandt, artist_id: a14, album: Winter Preludes, album_id: b21, genre: Classical, year: 2019, seconds: 237, plays: 7055650}
  - {id: s109, title: Candle Study, artist: Ilya Brandt, artist_id: a14, album: Winter Preludes, album_id: b21, genre: Classical, year: 2019, seconds: 152, plays: 15423365}
  - {id: s110, title: Skaters at Dusk, artist: Ilya Brandt, artist_id: a14, album: Winter Preludes, album_id: b21, genre: Classical, year: 2019, seconds: 276, plays: 31746533}
  - {id: s111, title: January Nocturne, artist: Ilya Brandt, artist_id: a14, album: Winter Preludes, album_id: b21, genre: Classical, year: 2019, seconds: 195, plays: 13400727}
  - {id: s112, title: The Attic, artist: Ilya Brandt, artist_id: a14, album: Rooms for Piano, album_id: b22, genre: Classical, year: 2025, seconds: 250, plays: 22865178}
  - {id: s113, title: Morning Window, artist: Ilya Brandt, artist_id: a14, album: Rooms for Piano, album_id: b22, genre: Classical, year: 2025, seconds: 319, plays: 13915264}
  - {id: s114, title: Long Corridor, artist: Ilya Brandt, artist_id: a14, album: Rooms for Piano, album_id: b22, genre: Classical, year: 2025, seconds: 308, plays: 32590314}
  - {id: s115, title: Nursery Clock, artist: Ilya Brandt, artist_id: a14, album: Rooms for Piano, album_id: b22, genre: Classical, year: 2025, seconds: 255, plays: 42080386}
  - {id: s116, title: Garden Door, artist: Ilya Brandt, artist_id: a14, album: Rooms for Piano, album_id: b22, genre: Classical, year: 2025, seconds: 177, plays: 41153999}
  - {id: s117, title: Spring Source, artist: Aster Quartet, artist_id: a15, album: Four Rivers, album_id: b23, genre: Classical, year: 2014, seconds: 222, plays: 23285912}
  - {id: s118, title: The Rapids, artist: Aster Quartet, artist_id: a15, album: Four Rivers, album_id: b23, genre: Classical, year: 2014, seconds: 324, plays: 53863183}
  - {id: s119, title: Under the Bridges, artist: Aster Quartet, artist_id: a15, album: Four Rivers, album_id: b23, genre: Classical, year: 2014, seconds: 290, plays: 43359931}
  - {id: s120, title: Wide Water, artist: Aster Quartet, artist_id: a15, album: Four Rivers, album_id: b23, genre: Classical, year: 2014, seconds: 197, plays: 5889387}
  - {id: s121, title: Estuary, artist: Aster Quartet, artist_id: a15, album: Four Rivers, album_id: b23, genre: Classical, year: 2014, seconds: 253, plays: 56212333}
mixes:
  - id: x0
    name: Fresh Finds
    description: The songs that everyone is talking about
    songs: [s57, s7, s39, s12, s45, s11, s42, s36]
  - id: x1
    name: Deep Focus
    description: Quiet music for long tasks
    songs: [s64, s117, s115, s74, s76, s118, s119, s121]
  - id: x2
    name: Power Hour
    description: Loud, fast and good for one more rep
    songs: [s26, s61, s24, s17, s25, s53, s45, s57]
  - id: x3
    name: Slow Sunday
    description: Coffee, blankets and no plans
    songs: [s96, s103, s106, s92, s98, s88, s81, s94]
  - id: x4
    name: After Dark
    description: For the long way home
    songs: [s96, s54, s47, s46, s102, s52, s94, s105]
  - id: x5
    name: Open Road
    description: Windows down, volume up
    songs: [s27, s12, s13, s1, s16, s89, s18, s78]
playlist_names: [Morning run, Road trip, Dinner party, Rainy days, Study time, Kitchen dancing, Wind down, Old favorites, Commute, Beach day, Leg day, Cleaning up]
spare_names: [Summer nights, Campfire, Late shift, Good mood, Long flight, Garden party, Snow day, Friday feeling, Bike ride, Quiet hours, Picnic tunes, Throwbacks]
plans:
  - {id: individual, name: Individual, accounts: 1, month: 1099, year: 10900, note: Cancel anytime, colour: '#ffc8d2'}
  - {id: duo, name: Duo, accounts: 2, month: 1499, year: 14900, note: For two under one roof, colour: '#ffc862'}
  - {id: family, name: Family, accounts: 6, month: 1899, year: 18900, note: With parental controls, colour: '#a5c3f0'}
vouchers:
  - {code: TUNE20, percent: 20}
  - {code: WAVE35, percent: 35}
  - {code: ENCORE50, percent: 50}
  - {code: BASS15, percent: 15}
  - {code: CHORUS40, percent: 40}
  - {code: TEMPO25, percent: 25}
  - {code: VINYL30, percent: 30}
  - {code: ECHO10, percent: 10}
