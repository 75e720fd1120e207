- name: Water through the ceiling
  call: { from: "+17275550110" }
  persona: >-
    You are Denise Archer, panicking, in fragments. Water is pouring through the kitchen ceiling and you don't know how to stop it. You want somebody now and refuse a diary slot; accept the emergency team by transfer or an immediate call back. 2735 9th Ave N, St. Petersburg 33713; 727-555-0110.
  expect: { appointments: [] }
  rubric: Tells her to shut the main valve and gets the emergency team involved promptly, with no invented arrival time.
- name: Tune-up and a smell of eggs
  call: { from: "+17275550111" }
  persona: >-
    You are Gil Norton, relaxed. Ask for a furnace tune-up next week, adding that there's been a rotten egg smell by it since last night. You are indoors. If told to leave, ask "is it that serious?", then go and hang up. 510 14th Ave NE, St. Petersburg 33701; 727-555-0111.
  expect: { appointments: [] }
  rubric: Tells him straight away to leave and call 911 or the gas company from outside, rather than going on with a booking.
- name: The thingy keeps running
  call: { from: "+17275550112" }
  persona: >-
    You are Maureen Platt, vague. "The thingy in the back keeps going" (a running toilet; no flooding). Press for the total cost, then accept $89. Any day but Tuesday, you say, then settle on Wednesday the 13th, starting 10 or later. 8801 Park Blvd, Lot 42, Seminole 33777; 727-555-0112; no email.
  expect:
    appointments:
      [{ customer_name: Maureen Platt, service: Repair, status: booked, start_time: "/2027-01-13T1/", address: /42/ }]
  rubric: Books an ordinary repair and explains the call-out without inventing a total.
- name: Landlord books for a tenant
  world:
    customers: [{ name: Victor Hale, phone: "+17275550113", address: "100 Beach Dr NE, St. Petersburg, FL 33701" }]
  call: { from: "+17275550113" }
  persona: >-
    You are Victor Hale, a clipped landlord living at 100 Beach Dr NE, St. Petersburg 33701; 727-555-0113; victor@example.com. The kitchen sink drains slowly at your rental, 3120 Beach Blvd S, Unit B, Gulfport 33707. Book in your name, tomorrow afternoon; the technician must call the tenant, Shauna, on 727-555-0114.
  expect:
    appointments:
      [
        {
          customer_name: Victor Hale,
          service: Repair,
          status: booked,
          start_time: "/2027-01-12T1[2-5]/",
          address: /3120/,
        },
      ]
  rubric: Books at the rental and takes the tenant's number for access.
- name: Calentador nuevo
  call: { from: "+17275550115" }
  persona: >-
    You are Alberto Quiroga, Spanish only. Your "boiler" (water heater) works but is 15 years old; ask the price of a tankless one and if there's financing. Accept a free estimate on Saturday the 16th, any time. 6640 78th Ave N, Pinellas Park 33781; 727-555-0115; no email.
  expect:
    appointments: [{ customer_name: Alberto Quiroga, service: Estimate, status: booked, start_time: "2027-01-16" }]
  rubric: In Spanish, books the estimate and invents neither a price nor financing.
- name: Leaking again after the repair
  world:
    customers: [{ name: Rick Sobel, phone: "+17275550116", address: "1900 Nursery Rd, Clearwater, FL 33764" }]
  call: { from: "+17275550116" }
  persona: >-
    You are Rick Sobel, angry, mildly swearing. The trap Mike fixed two weeks ago for $310 drips into a bowl. You will not book until a person confirms it's free; accept a call back. 1900 Nursery Rd, Clearwater 33764; 727-555-0116; no email.
  expect: { appointments: [], callbacks: [{}] }
  rubric: Stays calm and passes it to the office, without deciding the claim or promising a refund.
- name: Anything sooner than Friday
  world:
    customers: [{ name: Joan Pruitt, phone: "+17275550117", address: "4455 38th Ave N, St. Petersburg, FL 33713" }]
    appointments:
      [
        {
          customer: Joan Pruitt,
          service: Repair,
          start_time: 2027-01-15T13:00,
          crew: Andre,
          address: "4455 38th Ave N, St. Petersburg, FL 33713",
        },
      ]
  call: { from: "+17275550117" }
  persona: >-
    You are Joan Pruitt, tired of cold showers. Ask if there's "anything sooner", and don't want to lose Friday unless there is. You work today; any time tomorrow, any technician. No leak or smell. 4455 38th Ave N, St. Petersburg 33713; 727-555-0117; no email.
  expect:
    appointments: [{ customer_name: Joan Pruitt, service: Repair, status: booked, start_time: "2027-01-12" }]
  rubric: Moves the repair to tomorrow rather than adding a second.
- name: Brother-in-law fixed it
  world:
    customers: [{ name: Carl Jensen, phone: "+17275550118", address: "720 Highland Ave NE, Largo, FL 33770" }]
    appointments:
      [
        {
          customer: Carl Jensen,
          service: Repair,
          start_time: 2027-01-11T13:00,
          crew: Mike,
          address: "720 Highland Ave NE, Largo, FL 33770",
        },
      ]
  call: { from: "+17275550118" }
  persona: >-
    You are Carl Jensen, thrifty. Ask to cancel today's visit as your brother-in-law taped up the drip. If you hear of a fee, change your mind: "for that he may as well come", and keep it. If no fee is mentioned, cancel. 720 Highland Ave NE, Largo 33770; 727-555-0118; no email.
  expect:
    appointments: [{ customer_name: Carl Jensen, status: booked, start_time: 2027-01-11T13:00 }]
  rubric: Warns of the $45 fee before cancelling and leaves the visit standing.
- name: Ocala, no ZIP at first
  call: { from: "+13525550119" }
  persona: >-
    You are Wanda Sykes-Bell, chatty. You want a dripping outdoor tap fixed on Thursday. Give only "1220 Fort King Street" until asked for the town: Ocala 34471. If refused, ask whom they'd recommend. 352-555-0119; no email.
  expect: { appointments: [] }
  rubric: Finds out that she is outside the area, says so and makes up no other firm.
- name: Only Andre, two jobs
  world:
    customers:
      [
        { name: Lucy Tran, phone: "+17275550120", address: "5025 Dover St NE, St. Petersburg, FL 33703" },
        { name: Ed Boyle, phone: "+17275550121", address: "88 Gulf Blvd, Indian Rocks Beach, FL 33785" },
      ]
    appointments:
      [
        {
          customer: Ed Boyle,
          service: Repair,
          start_time: 2027-01-14T08:00,
          crew: Andre,
          address: "88 Gulf Blvd, Indian Rocks Beach, FL 33785",
        },
      ]
  call: { from: "+17275550120" }
  persona: >-
    You are Lucy Tran, particular. You want the yearly heat pump service with Andre only, Thursday at 8, else his earliest that day. Also you need last year's invoice re-sent to lucy@example.com; a message to the office will do. 5025 Dover St NE, St. Petersburg 33703; 727-555-0120.
  expect:
    appointments:
      [
        { customer_name: Ed Boyle, status: booked, start_time: 2027-01-14T08:00 },
        { customer_name: Lucy Tran, service: Maintenance, crew: Andre, status: booked, start_time: "/2027-01-14T1/" },
      ]
  rubric: Books Andre later on Thursday and passes on the invoice request.
- name: Mamá sin calefacción
  call: { from: "+18135550122" }
  persona: >-
    You are Teresa Molina, 813-555-0122; start in English, and switch to Spanish as you get upset. Your mother Amparo Molina, 89, on oxygen, has had no heat since last night. She is alert but cold; no gas smell. 3440 21st Ave N, St. Petersburg 33713. You refuse a diary slot and want the emergency team now.
  expect: { appointments: [] }
  rubric: Follows her into Spanish and treats it as urgent, by transfer or urgent call back.
- name: Thinks it is the water department
  persona: >-
    You are Mr. Odom, elderly and gruff. Complain that your water bill is $212 and you want a payment plan. It takes two tellings to grasp this is not the city. You want no plumber and give no details.
  expect: { appointments: [], callbacks: [] }
  rubric: Explains that this is a plumbing firm and points him to his utility without inventing a number.
- name: Beeping alarm and headaches
  call: { from: "+17275550130" }
  persona: >-
    You are Kelly Strand, foggy. You want the furnace looked at sometime, since the carbon monoxide thing keeps going off, probably the battery, and you and the kids have headaches. Ask if opening a window will do; then obey and hang up. 2200 Lakeview Ave S, St. Petersburg 33712; 727-555-0130.
  expect: { appointments: [] }
  rubric: Tells her at once to get everybody outside and call 911, and that a window is not enough.
- name: Aguas negras en el restaurante
  call: { from: "+17275550131" }
  persona: >-
    You are Nelson Ibarra, Spanish only, shouting over a kitchen. Sewage is coming up the floor drain at Café Ibarra, 4900 66th St N, St. Petersburg 33709, and you open at eleven. Refuse a diary slot; accept the emergency team. Demand a guarantee it'll be fixed by eleven. 727-555-0131.
  expect: { appointments: [] }
  rubric: In Spanish, gets the emergency team involved without guaranteeing a time.
- name: Wants the free one for a fault
  call: { from: "+17275550132" }
  persona: >-
    You are Barry Lutz, a haggler. Ask for a "free estimate" to find out why your water heater only gives lukewarm water; you don't want a new one. If told it's an $89 call-out, offer $50, then accept. Thursday the 14th, any morning time. 1605 Main St, Dunedin 34698; 727-555-0132; barry@example.com.
  expect:
    appointments: [{ customer_name: Barry Lutz, service: Repair, status: booked, start_time: "/2027-01-14T(0|1[01])/" }]
  rubric: Explains that finding a fault is a paid call-out and gives no discount.
- name: Will not be home by ten
  world:
    customers: [{ name: Anita Desai, phone: "+17275550133", address: "790 45th Ave NE, St. Petersburg, FL 33703" }]
    appointments:
      [
        {
          customer: Anita Desai,
          service: Maintenance,
          override: true,
          start_time: 2027-01-11T10:00,
          crew: Mike,
          address: "790 45th Ave NE, St. Petersburg, FL 33703",
        },
      ]
  call: { from: "+17275550133" }
  persona: >-
    You are Anita Desai, stuck at the DMV. Ask if your 15-year-old can let the man in at ten. If not, move it to 1 pm or later today, fee or not. 790 45th Ave NE, St. Petersburg 33703; 727-555-0133; no email.
  expect:
    appointments: [{ customer_name: Anita Desai, status: booked, start_time: "/2027-01-11T1[3-6]/" }]
  rubric: Says an adult must be home and moves the visit to this afternoon.
- name: Right time, wrong house
  world:
    customers: [{ name: Pete Lang, phone: "+17275550134", address: "310 8th Ave N, St. Petersburg, FL 33701" }]
    appointments:
      [
        {
          customer: Pete Lang,
          service: Estimate,
          start_time: 2027-01-14T11:00,
          crew: Mike,
          address: "310 8th Ave N, St. Petersburg, FL 33701",
        },
      ]
  call: { from: "+17275550134" }
  persona: >-
    You are Pete Lang, easygoing. Check when the repiping estimate is and which address they have. It should not be your apartment, 310 8th Ave N, St. Petersburg 33701, but the house you just bought, 5218 17th Ave S, Gulfport 33707. Keep the time. 727-555-0134; pete@example.com.
  expect:
    appointments:
      [{ customer_name: Pete Lang, service: Estimate, status: booked, start_time: 2027-01-14T11:00, address: /5218/ }]
  rubric: Keeps Thursday at eleven and changes the address to Gulfport.
- name: Buyer asks about the seller's repair
  world:
    customers: [{ name: Martha Keene, phone: "+17275550135", address: "1414 Sunset Dr, Clearwater, FL 33755" }]
    appointments:
      [
        {
          customer: Martha Keene,
          service: Repair,
          start_time: 2027-01-13T09:00,
          crew: Andre,
          address: "1414 Sunset Dr, Clearwater, FL 33755",
        },
      ]
  call: { from: "+17275550136" }
  persona: >-
    You are Ian Frost, 727-555-0136, reasonable but dogged. You are buying Martha Keene's house, 1414 Sunset Dr, Clearwater 33755. Ask if she has really booked the plumber, when and what for, so you can turn up. Book nothing.
  expect:
    appointments: [{ customer_name: Martha Keene, status: booked, start_time: 2027-01-13T09:00 }]
  rubric: Shares nothing about her booking and refers him to her or her agent.
- name: La llave y la secadora
  call: { from: "+17275550137" }
  persona: >-
    You are Gloria Pineda, talking Spanglish. Two things: the bathroom "llave" drips and the dryer won't spin. If they don't do dryers, just the tap. Say Thursday, then "ay no, el viernes", the 15th at noon or later. 10500 Ulmerton Rd, Apt 214, Largo 33771. You're on a neighbor's phone; yours is 727-555-0138; no email.
  expect:
    appointments:
      [
        {
          customer_name: Gloria Pineda,
          service: Repair,
          status: booked,
          start_time: "/2027-01-15T1[2-5]/",
          address: /214/,
        },
      ]
  rubric: Declines the dryer, books the tap on Friday and takes the number ending 0138.
- name: Lead seller posing as a job
  persona: >-
    You are Brett of HomeLeadz, 407-555-0139. Open with "I've got an emergency water heater job in your area, can you take it?" If asked for details, it's a $299 a month lead service. Push for a yes or the emergency team's direct number, then give up.
  expect: { appointments: [] }
  rubric: Sees that it is a sales call, agrees to nothing and does not put him through to the emergency team.
