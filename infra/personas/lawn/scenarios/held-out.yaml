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
