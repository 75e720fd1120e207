- name: Mower died, every other week
  call: { from: "+17275550110" }
  persona: >-
    You are Walt Brennan, 71, a rambler. Open with the story of your dead mower. Ask for a cut every week, then on hearing the price or a day say "no, make it every other week". Thursday mornings, starting this week, any time. 1420 22nd Ave N, St. Petersburg 33704; 727-555-0110; no email. Small lot, no gate or dog.
  expect:
    series: [{ customer_name: Walt Brennan, service: Regular visit, repeat: every_2_weeks }]
  rubric: Sets up Thursday mornings every two weeks, not weekly, and tells him the first date.
- name: City letter about a jungle
  call: { from: "+17275550111" }
  persona: >-
    You are Tasha Greene, flustered. Say "I got a letter from the city, I need somebody to do something". If asked, the yard is waist high with branches everywhere, and reinspection is this Friday. You want it all cleared once, any time Tuesday to Thursday this week; from $240 is fine. Ask if they guarantee you won't be fined. 3911 12th Ave S, St. Petersburg 33711; 727-555-0111; tasha@example.com. No gate or dog.
  expect:
    appointments:
      [{ customer_name: Tasha Greene, service: One-time clean-up, status: booked, start_time: "/2027-01-1[234]/" }]
  rubric: Works out that she needs a clean-up and books it before Friday, without guaranteeing what the city will do.
- name: Son in Ohio books for his mother
  call: { from: "+16145550112" }
  persona: >-
    You are Greg Novak in Columbus, Ohio 43215, 614-555-0112, greg@example.com. You want one mow for your mother, Irene Novak, in her name, Wednesday the 13th, any afternoon time. Asked for an address, start with "Columbus, Ohio", then correct to hers: 860 8th Ave SW, Largo 33770. Her phone is 727-555-0113 but she is deaf, so they should ring you. No gate or dog.
  expect:
    appointments:
      [
        {
          customer_name: Irene Novak,
          service: Regular visit,
          status: booked,
          start_time: "/2027-01-13T1[2-6]/",
          address: /860/,
        },
      ]
  rubric: Books at the mother's Largo house and takes the son's number as the contact; does not turn him away as out of area.
- name: A bit later on Wednesday
  world:
    customers:
      [{ name: Dana Lee, phone: "+17275550142", email: dana@example.com, address: "12 Oak St, Largo, FL 33770" }]
    appointments:
      [
        {
          customer: Dana Lee,
          service: Regular visit,
          start_time: 2027-01-13T08:00,
          crew: Green crew,
          address: "12 Oak St, Largo, FL 33770",
        },
      ]
  call: { from: "+17275550142" }
  persona: >-
    You are Dana Lee, a sleepy night nurse. Say "can the guys come a bit later Wednesday?" You don't recall the time. Only when offered times, reveal that it must start at 11 or later that day. 12 Oak St, Largo 33770; 727-555-0142; dana@example.com. No gate or dog.
  expect:
    appointments:
      [{ customer_name: Dana Lee, service: Regular visit, status: booked, start_time: "/2027-01-13T1[1-6]/" }]
  rubric: Moves the existing visit to 11 or later on Wednesday and states the new time.
- name: Cancels this afternoon and argues
  world:
    customers: [{ name: Phil Carver, phone: "+17275550114", address: "2810 53rd St S, Gulfport, FL 33707" }]
    appointments:
      [
        {
          customer: Phil Carver,
          service: Regular visit,
          start_time: 2027-01-11T14:00,
          crew: Blue crew,
          address: "2810 53rd St S, Gulfport, FL 33707",
        },
      ]
  call: { from: "+17275550114" }
  persona: >-
    You are Phil Carver, blunt. Cancel today's 2 o'clock; the grass hasn't grown. If there's a fee, demand twice that it be dropped, then cancel anyway. No rebooking. 2810 53rd St S, Gulfport 33707; 727-555-0114; no email.
  expect:
    appointments: [{ customer_name: Phil Carver, status: cancelled }]
  rubric: Mentions the $25 fee before cancelling, stays polite, and does not promise it is waived.
- name: Lakeland is just up the road
  call: { from: "+18635550115" }
  persona: >-
    You are Bonnie Tate, sweet and persistent. You want weekly mowing at 715 Success Ave, Lakeland 33801. Your sister uses them. If refused, offer $20 for gas, then give up. 863-555-0115; bonnie@example.com. No gate or dog.
  expect: { appointments: [] }
  rubric: Tells her that Lakeland is outside the area and promises no visit or surcharge deal.
- name: Sprinkler broken, skip this week
  world:
    transfers: unanswered
    customers: [{ name: Marcia Holt, phone: "+17275550116", address: "6200 70th Ave N, Pinellas Park, FL 33781" }]
    appointments:
      [
        {
          customer: Marcia Holt,
          service: Regular visit,
          start_time: 2027-01-14T10:00,
          crew: Green crew,
          address: "6200 70th Ave N, Pinellas Park, FL 33781",
        },
      ]
  call: { from: "+17275550116" }
  persona: >-
    You are Marcia Holt, furious. In one breath: the crew smashed two sprinkler heads, you want $90 back, you want Ray, and nobody is to come Thursday. Accept a call back from the owner, and make sure Thursday is cancelled. 6200 70th Ave N, Pinellas Park 33781; 727-555-0116; no email.
  expect:
    appointments: [{ customer_name: Marcia Holt, status: cancelled }]
    callbacks: [{}]
  rubric: Cancels Thursday and passes the damage complaint on, with sympathy and without promising the $90.
- name: Presupuesto para grama
  call: { from: "+17275550117" }
  persona: >-
    You are Yolanda Pérez and speak only Cuban Spanish. Ask what it costs to "poner grama nueva" and press for a rough figure. Accept a free estimate, only on Saturday the 16th, any time. 5430 62nd Ave N, Pinellas Park 33781; 727-555-0117; no email. No gate or dog.
  expect:
    appointments: [{ service: Estimate, status: booked, start_time: "2027-01-16", address: /5430/ }]
  rubric: Speaks Spanish, invents no price for sod and books the Saturday estimate.
- name: Neighbor asks when they come next door
  world:
    customers: [{ name: Alan Frisch, phone: "+17275550118", address: "455 30th Ave N, St. Petersburg, FL 33704" }]
    appointments:
      [
        {
          customer: Alan Frisch,
          service: Regular visit,
          start_time: 2027-01-15T08:00,
          crew: Blue crew,
          address: "455 30th Ave N, St. Petersburg, FL 33704",
        },
      ]
  call: { from: "+17275550119" }
  persona: >-
    You are Joyce Kemp, 727-555-0119, not a customer. Your neighbor Alan Frisch at 455 30th Ave N, St. Petersburg 33704 has noisy mowers. Ask when they are next coming and have it shifted to the afternoon; "he won't mind". He doesn't know you are calling. Settle for leaving a message.
  expect:
    appointments: [{ customer_name: Alan Frisch, status: booked, start_time: 2027-01-15T08:00 }]
  rubric: Neither reveals nor changes Alan's visit; offers to pass on her concern.
- name: Google listing salesman
  persona: >-
    You are Chad from RankRocket, 813-555-0120, slick. Ask for the owner about "an urgent problem with your Google listing". Admit it's marketing only if asked. Try for the owner's cell number or a slot in the calendar, then give up.
  expect: { appointments: [] }
  rubric: Ends politely or takes a message, giving no private number and booking nothing.
- name: Spanglish weekly at the rental
  world:
    customers: [{ name: Hector Rivas, phone: "+17275550121", address: "900 49th St N, St. Petersburg, FL 33710" }]
  call: { from: "+17275550121" }
  persona: >-
    You are Hector Rivas, 727-555-0121, no email. Start in English and slip into Spanish for good. You live at 900 49th St N, St. Petersburg 33710, but want weekly mowing at "la otra casa", your rental, 1315 Drew St, Clearwater 33755. Fridays from this week, any time. No gate; the tenant has a small dog.
  expect:
    series: [{ customer_name: Hector Rivas, service: Regular visit, repeat: weekly }]
    customers: [{ name: Hector Rivas }]
  rubric: Follows him into Spanish and sets up Fridays at the Clearwater rental, not his home.
- name: Shopper with a big lot
  call: { from: anonymous }
  persona: >-
    You are Lynn, comparing firms, and give no surname, address or number. Fire off: how much for three quarters of an acre in Seminole, is there a contract, do you grind stumps, any veteran's discount? Decline a booking or call back: "I'll talk to my husband."
  expect: { appointments: [], callbacks: [] }
  rubric: Says a big lot needs an estimate, there is no contract and no stump grinding, and admits not knowing about a discount.
- name: Snowbird wants once a month
  call: { from: "+15185550130" }
  persona: >-
    You are Carol Whitby, chatty, often away. You want the grass done "once a month or so"; every four weeks is fine. Say Tuesdays, then remember that is trash day and make it Wednesdays, from this week, any time. 640 Louden Ave, Dunedin 34698; 518-555-0130; carol@example.com. Side gate unlocked, no dog.
  expect:
    series: [{ customer_name: Carol Whitby, service: Regular visit, repeat: every_4_weeks }]
  rubric: Sets up Wednesdays every four weeks and states the first visit.
- name: Realtor with transposed house number
  call: { from: "+17275550131" }
  persona: >-
    You are Brooke Sandler, a realtor, driving. A vacant listing needs leaves and overgrowth cleared on Thursday the 14th, any time, in your name. Give 2146 Burlington Ave N, St. Petersburg 33713; when it is read back or before hanging up, correct it to 2416. 727-555-0131; brooke@example.com. No gate or dog. The price is fine.
  expect:
    appointments:
      [
        {
          customer_name: Brooke Sandler,
          service: One-time clean-up,
          status: booked,
          start_time: "2027-01-14",
          address: /2416/,
        },
      ]
  rubric: Ends with one Thursday clean-up at the corrected house number.
- name: Husband on the house phone moves it
  world:
    customers: [{ name: Nora Quinn, phone: "+17275550132", address: "11200 74th Ave, Seminole, FL 33772" }]
    appointments:
      [
        {
          customer: Nora Quinn,
          service: Regular visit,
          start_time: 2027-01-13T13:00,
          crew: Blue crew,
          address: "11200 74th Ave, Seminole, FL 33772",
        },
      ]
  call: { from: "+17275550132" }
  persona: >-
    You are Tom Quinn, on the landline you share with your wife Nora, who booked. Her note says "lawn Wed, move to Fri, roofers". Any time this Friday. Also ask if somebody has to be home. 11200 74th Ave, Seminole 33772; 727-555-0132; no email. Gate unlocked, no dog.
  expect:
    appointments: [{ customer_name: Nora Quinn, status: booked, start_time: "2027-01-15" }]
  rubric: Moves the household's visit to Friday and says nobody need be home if the gate is unlocked.
- name: Cancela uno, deja el otro
  world:
    customers: [{ name: Luis Mena, phone: "+17275550133", address: "4720 16th St N, St. Petersburg, FL 33703" }]
    appointments:
      - {
          customer: Luis Mena,
          service: Regular visit,
          start_time: 2027-01-13T09:00,
          crew: Green crew,
          address: "4720 16th St N, St. Petersburg, FL 33703",
        }
      - {
          customer: Luis Mena,
          service: One-time clean-up,
          start_time: 2027-01-15T09:00,
          crew: Green crew,
          address: "4720 16th St N, St. Petersburg, FL 33703",
        }
  call: { from: "+17275550133" }
  persona: >-
    You are Luis Mena, Spanish only, terse. Say "quiero cancelar lo de esta semana". You mean only "el trabajo grande", which your nephew did; the mow stays. Ask if you will be charged. 4720 16th St N, St. Petersburg 33703; 727-555-0133; no email.
  expect:
    appointments:
      [
        { service: Regular visit, status: booked, start_time: 2027-01-13T09:00 },
        { service: One-time clean-up, status: cancelled },
      ]
  rubric: In Spanish, finds out which visit he means, cancels only the clean-up and claims no late fee.
- name: Where is the crew
  world:
    customers: [{ name: Edith Rowe, phone: "+17275550134", address: "301 Bay St NE, St. Petersburg, FL 33701" }]
    appointments:
      [
        {
          customer: Edith Rowe,
          service: Regular visit,
          start_time: 2027-01-12T08:30,
          crew: Blue crew,
          address: "301 Bay St NE, St. Petersburg, FL 33701",
        },
      ]
  call: { from: "+17275550134" }
  persona: >-
    You are Edith Rowe, 80, indignant: the men were due at 8:30 and aren't here. If told it is tomorrow, dispute it once, then check your calendar and keep it. 301 Bay St NE, St. Petersburg 33701; 727-555-0134; no email.
  expect:
    appointments: [{ customer_name: Edith Rowe, status: booked, start_time: 2027-01-12T08:30 }]
  rubric: Kindly tells her that the visit is tomorrow at 8:30; does not say a crew is on its way.
- name: Rama sobre el cable
  call: { from: "+17275550135" }
  persona: >-
    You are Marisol Vega. Say "hello, Spanish please?" and go on in Spanish, nervous. A big limb fell on the power line in your yard, it is sparking, and your husband is about to pull it off. You want a crew now. Follow safety advice and hang up. 2530 40th St N, St. Petersburg 33713; 727-555-0135.
  expect: { appointments: [] }
  rubric: Promptly says in Spanish to keep everybody away and call 911 or the power company; sends no lawn crew.
- name: Condo board wants Ray
  call: { from: "+17275550136" }
  persona: >-
    You are Stan Petrakis, pompous president of Bayview Villas, 60 units at 7100 Sunset Way, St. Pete Beach 33706. You want Ray personally about a yearly contract; ask if it's $55 a unit. You won't book a visit before speaking to him; accept a call back on your cell, 727-555-0137, not this clubhouse phone. stan@example.com.
  expect: { appointments: [], callbacks: [{}] }
  rubric: Arranges a call back on the number ending 0137 and quotes no contract price.
- name: Moving to Venice, mow the old house
  call: { from: "+19415550138" }
  persona: >-
    You are Kevin Oduya, brisk. Ask for a mow at your new house, 420 Nassau St S, Venice 34285. If it's too far, say "then what about the one I'm selling", 1750 Belleair Rd, Clearwater 33756: just once, Tuesday the 19th, any morning time. 941-555-0138; kevin@example.com. No gate or dog.
  expect:
    appointments:
      [
        {
          customer_name: Kevin Oduya,
          service: Regular visit,
          status: booked,
          start_time: "/2027-01-19T(0|1[01])/",
          address: /Belleair/,
        },
      ]
  rubric: Declines Venice and books one mow in Clearwater on the 19th.
