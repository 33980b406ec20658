places:
  work: [Room Cedar, Room Maple, Room Willow, Head office, Training centre, Video call]
  personal: [Elm Street Arcade, Riverside Centre, Market Square, Northgate Mall, Bridge House, Castle Quarter]
  family: [Old Town Hall, Oakfield School, Lakeside Park, Fig Tree Court, Community centre]
events:
  work: [Budget review, Design critique, Sales kickoff, Hiring panel, Roadmap planning, Client demo, Safety training, Vendor call, Quarterly report, Press briefing, Contract signing, Launch rehearsal, Audit meeting, Mentoring]
  personal: [Eye test, Haircut, Flu jab, Coffee catch-up, Poetry reading, Passport photos, Bank appointment, Suit fitting, Blood test, Craft fair, Tax advice, Language exchange]
  family: [Parents' meeting, Family reunion, School play, Picnic, Cousins' visit, Family photos, Anniversary party, Science fair, Bake sale]
weekly:
  - {title: Team sync, calendar: work}
  - {title: Pipeline check, calendar: work}
  - {title: Choir practice, calendar: personal}
  - {title: Spanish class, calendar: personal}
  - {title: Chess club, calendar: personal}
  - {title: Swimming lesson, calendar: family}
  - {title: Football practice, calendar: family}
all_day: [Rent due, Car tax due, Library books due, Recycling day, Office closed]
invitations: [Housewarming, Quiz night, Farewell drinks, Board games, Gallery opening, Charity run, Karaoke, Book launch, Barbecue, Film night, Wine tasting]
remarks: [Arrive ten minutes early, Bring photo ID, Parking is at the back, Use the side entrance, Bring a pen]
new_titles: [Pottery class, Tennis, Vet visit, Flat viewing, Massage, Driving lesson, Museum tour, Bike service, Study group, Brunch, Climbing, Podcast recording]
new_places: [Harbour Studio, West Pavilion, Old Mill, Summit Tower, Garden Annex, Station Plaza, Beacon House, Canal Works]
# For a solution to count how many pages of a month picker lie between two dates.
month_starts: ["2026-02-01", "2026-03-01", "2026-04-01", "2026-05-01", "2026-06-01", "2026-07-01", "2026-08-01", "2026-09-01", "2026-10-01", "2026-11-01", "2026-12-01", "2027-01-01", "2027-02-01"]
