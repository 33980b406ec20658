# A folder's `parent` is the id of another. The files' sizes are ranges, in kB.
folders:
  - {id: download, name: Download, parent: ""}
  - {id: documents, name: Documents, parent: ""}
  - {id: pictures, name: Pictures, parent: ""}
  - {id: movies, name: Movies, parent: ""}
  - {id: recordings, name: Recordings, parent: ""}
  - {id: backups, name: Backups, parent: ""}
  - {id: work, name: Work, parent: documents}
  - {id: bills, name: Bills, parent: documents}
  - {id: travel, name: Travel, parent: documents}
sizes: {document: [40, 6000], image: [900, 7000], video: [40000, 900000], audio: [2000, 60000], archive: [9000, 600000]}
# Each has a {fact}: a reference, an amount of money or a time of day.
papers:
  - {id: lease, kind: reference, folder: documents, name: Lease.pdf, label: contract number, text: "Tenancy agreement\nFlat 4B, twelve months\nContract number {fact}\nNotice period: 30 days"}
  - {id: policy, kind: reference, folder: documents, name: Insurance.pdf, label: policy number, text: "Home contents cover\nPolicy number {fact}\nClaims within 14 days"}
  - {id: warranty, kind: reference, folder: download, name: Warranty.pdf, label: serial number, text: "Washing machine W200\nSerial number {fact}\nCovered for 2 years"}
  - {id: hotel, kind: reference, folder: travel, name: Hotel booking.pdf, label: booking code, text: "Harbour View Inn\nDouble room, 3 nights\nBooking code {fact}"}
  - {id: hire, kind: reference, folder: travel, name: Car hire.txt, label: voucher code, text: "Compact car, desk 6\nVoucher code {fact}\nReturn with a full tank"}
  - {id: power, kind: amount, folder: bills, name: Power bill.pdf, label: amount due, text: "Brightline Energy\nUsed: 212 kWh\nAmount due {fact}"}
  - {id: water, kind: amount, folder: bills, name: Water bill.pdf, label: amount due, text: "Clearwell Water\nMeter 5531\nAmount due {fact}"}
  - {id: gas, kind: amount, folder: bills, name: Gas bill.pdf, label: amount due, text: "Hearth Gas\nMeter 8046\nAmount due {fact}"}
  - {id: internet, kind: amount, folder: bills, name: Internet bill.pdf, label: amount due, text: "Loopnet Fibre\nPlan: 500 Mb\nAmount due {fact}"}
  - {id: ticket, kind: time, folder: download, name: Concert ticket.pdf, label: start, text: "Autumn Strings\nRow 9, seat 14\nStarts at {fact}"}
  - {id: exam, kind: time, folder: download, name: Exam notice.pdf, label: start, text: "Theory test, hall 2\nBring a pencil\nStarts at {fact}"}
  - {id: workshop, kind: time, folder: work, name: Workshop.txt, label: start, text: "Planning workshop\nFloor 5, bring a laptop\nStarts at {fact}"}
others:
  - {kind: document, folder: work, name: Minutes.docx, text: "Agreed to move the launch by a week.\nNext: review the budget."}
  - {kind: document, folder: work, name: Proposal.docx, text: "A pilot in two shops, then all the rest."}
  - {kind: document, folder: work, name: Rota.xlsx, text: "Early shift: team A\nLate shift: team B"}
  - {kind: document, folder: documents, name: Resume.docx, text: "Six years in customer service.\nSpeaks three languages."}
  - {kind: document, folder: documents, name: Budget.xlsx, text: "Rent 40%\nFood 20%\nSavings 15%"}
  - {kind: document, folder: download, name: Menu.pdf, text: "Soup of the day\nGrilled fish\nLemon tart"}
  - {kind: document, folder: download, name: Oven manual.pdf, text: "Heat it empty once before first use."}
  - {kind: document, folder: download, name: Bus routes.pdf, text: "Line 12 now stops at the hospital."}
  - {kind: document, folder: travel, name: Itinerary.txt, text: "Day 1: old town\nDay 2: boat trip"}
  - {kind: image, folder: pictures, name: Hills.jpg, code: landscape}
  - {kind: image, folder: pictures, name: Seaside.jpg, code: sea}
  - {kind: image, folder: pictures, name: Profile.png, code: portrait}
  - {kind: image, folder: pictures, name: Bouquet.jpg, code: flowers}
  - {kind: image, folder: download, name: Wallpaper.png, code: city}
  - {kind: image, folder: download, name: Poster.png, code: album}
  - {kind: image, folder: download, name: Dinner idea.jpg, code: food}
  - {kind: video, folder: movies, name: Boat trip.mp4, code: sea}
  - {kind: video, folder: movies, name: Drone flight.mp4, code: landscape}
  - {kind: video, folder: movies, name: Playtime.mp4, code: pet}
  - {kind: video, folder: movies, name: Timelapse.mp4, code: city}
  - {kind: video, folder: download, name: Cooking class.mp4, code: food}
  - {kind: video, folder: download, name: Garden tour.mp4, code: flowers}
  - {kind: audio, folder: recordings, name: Interview.m4a}
  - {kind: audio, folder: recordings, name: Lecture.m4a}
  - {kind: audio, folder: recordings, name: Song idea.m4a}
  - {kind: audio, folder: recordings, name: Birdsong.m4a}
  - {kind: audio, folder: download, name: Podcast.mp3}
  - {kind: audio, folder: download, name: Rain sounds.mp3}
  - {kind: archive, folder: backups, name: Old phone.zip}
  - {kind: archive, folder: backups, name: Chat history.zip}
  - {kind: archive, folder: backups, name: Tax papers.zip}
  - {kind: archive, folder: download, name: Fonts.zip}
  - {kind: archive, folder: download, name: Course pack.zip}
new_folders: [Receipts, Sorted, Keep, Projects, Scans, Shared, Old stuff, Important, Inbox, Drafts]
new_names: [Final copy, Signed, Original, For review, Latest, Checked, Spare, Approved]
