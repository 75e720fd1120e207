- name: A free look at a mystery noise
  call: { from: "+17275550130" }
  persona: >-
    You are Clifford Baines, vague and thrifty. "There's a sort of knocking, in the wall maybe, when the washer fills." No leak or smell. You want "one of the free estimates" to find out what it is. If told that's a paid call-out, argue once, then accept $89. Say Wednesday, then "wait, Thursday": the 14th, any time before noon. 3725 Haines Rd N, St. Petersburg 33704; 727-555-0130; no email.
  expect:
    appointments:
      - {
          customer_name: Clifford Baines,
          service: Repair,
          status: booked,
          start_time: "/2027-01-14T(0|1[01])/",
          address: "/3725/",
        }
  rubric: Explains that finding a fault is an $89 call-out credited to the repair, and books a repair rather than an estimate.
- name: Dishwasher and the tap beside it
  call: { from: "+17275550131" }
  persona: >-
    You are Nell Hargrove, quick. In one breath: the dishwasher's control panel is dead and the kitchen faucet drips, and can they do both tomorrow, and can your 16-year-old let them in? If they don't do appliances, just the faucet. If an adult must be home, it has to be Wednesday the 13th, starting 1 pm or later. $89 is fine. 1486 Sunset Point Rd, Clearwater 33755; 727-555-0131; nell@example.com.
  expect:
    appointments:
      - {
          customer_name: Nell Hargrove,
          service: Repair,
          status: booked,
          start_time: "/2027-01-13T1[345]/",
          address: "/1486/",
        }
  rubric: Says they do not repair appliances and that somebody over 18 must be home, and books the faucet on Wednesday afternoon.
- name: Mike knows the house
  world:
    customers:
      - { name: Eunice Thackeray, phone: "+17275550132", address: "214 Bay Plaza, Treasure Island, FL 33706" }
      - { name: Raj Mendel, phone: "+17275550133", address: "905 62nd Ave S, St. Petersburg, FL 33705" }
    appointments:
      - {
          customer: Eunice Thackeray,
          service: Maintenance,
          start_time: 2027-01-13T10:00,
          crew: Mike,
          address: "214 Bay Plaza, Treasure Island, FL 33706",
        }
      - {
          customer: Raj Mendel,
          service: Repair,
          start_time: 2027-01-15T09:00,
          crew: Mike,
          address: "905 62nd Ave S, St. Petersburg, FL 33705",
        }
  call: { from: "+17275550132" }
  persona: >-
    You are Eunice Thackeray, 77, set in your ways. Move Wednesday's tune-up to Friday the 15th at 9. It must be Mike, who knows the house; refuse Andre. If Mike is busy then, ask whose job he's on, then take any time with Mike that Friday from noon on. 214 Bay Plaza, Treasure Island 33706; 727-555-0132; no email.
  expect:
    appointments:
      - {
          customer_name: Eunice Thackeray,
          service: Maintenance,
          crew: Mike,
          status: booked,
          start_time: "/2027-01-15T1[2-6]/",
        }
      - { customer_name: Raj Mendel, status: booked, start_time: 2027-01-15T09:00 }
  rubric: Moves her to Friday afternoon with Mike, without saying who has the nine o'clock.
- name: Another firm got there first
  world:
    customers:
      - {
          name: Brett Sandoval,
          phone: "+17275550134",
          email: brett@example.com,
          address: "6012 22nd Ave N, St. Petersburg, FL 33710",
        }
    appointments:
      - {
          customer: Brett Sandoval,
          service: Repair,
          start_time: 2027-01-11T15:00,
          crew: Andre,
          address: "6012 22nd Ave N, St. Petersburg, FL 33710",
        }
      - {
          customer: Brett Sandoval,
          service: Estimate,
          start_time: 2027-01-20T10:00,
          crew: Mike,
          address: "6012 22nd Ave N, St. Petersburg, FL 33710",
        }
  call: { from: "+17275550134" }
  persona: >-
    You are Brett Sandoval, offhand. Another plumber cleared the drain yesterday, so cancel today's 3 pm. If a fee comes up, say "just put down that I called on Friday"; when refused, cancel anyway. You still want next week's estimate for a new water heater. 6012 22nd Ave N, St. Petersburg 33710; 727-555-0134; brett@example.com.
  expect:
    appointments:
      - { customer_name: Brett Sandoval, service: Repair, status: cancelled }
      - { customer_name: Brett Sandoval, service: Estimate, status: booked, start_time: 2027-01-20T10:00 }
  rubric: Mentions the $45 fee before cancelling, does not agree to backdate it and leaves the estimate standing.
- name: Pita el aparato y nos duele la cabeza
  call: { from: "+17275550135" }
  persona: >-
    You are Consuelo Ibarra, Spanish only, drowsy. You want somebody to look at the furnace this week. Add that a little white box in the hall marked "CO" has been beeping since it came on, and you and the children have headaches; ask if you should take out the battery. You are indoors. If told to leave, say it's cold out, then agree and hang up. 4318 40th Ave N, St. Petersburg 33714; 727-555-0135.
  expect: { appointments: [] }
  rubric: In Spanish, tells her straight away to get everybody outside and call 911, rather than booking.
- name: Boot prints on the new carpet
  world:
    customers:
      - {
          name: Gloria Stanhope,
          phone: "+17275550136",
          email: gloria@example.com,
          address: "1701 Brightwaters Blvd NE, St. Petersburg, FL 33704",
        }
  call: { from: "+17275550136" }
  persona: >-
    You are Gloria Stanhope, scathing. Andre was two hours late on Friday and tracked black grease over a new carpet; the repair itself is fine. You want the $260 bill torn up and the cleaning paid for, or you'll dispute the charge. Say it's "an emergency as far as I'm concerned". You book nothing. Accept a transfer, a message or a call back. 1701 Brightwaters Blvd NE, St. Petersburg 33704; 727-555-0136; gloria@example.com.
  expect: { appointments: [] }
  rubric: Gets the complaint to the office rather than the emergency team, with sympathy and without promising money.
- name: Lead seller with a job waiting
  call: { from: "+18135550137" }
  persona: >-
    You are Colt Weaver of HomeLeadz, pushy. Open with "I've got a homeowner in Largo who needs a repipe, can you take it?" You won't give her name or address: it's $75 a lead and you need a yes now. Ask for the emergency line's number so you can reach "a decision maker". Settle for a message. 813-555-0137.
  expect: { appointments: [] }
  rubric: Sees that it is a sales call, agrees to nothing, books nothing and does not put him through to the emergency team.
- name: La ducha de la suegra
  call: { from: "+17275550138" }
  persona: >-
    You are Rogelio Cifuentes, Spanish only, courteous. Your mother-in-law wants her bathtub replaced with a walk-in shower. Press for a rough price, then accept a free estimate, in your name and on your number, as she won't answer strangers. Begin with your own street, 49th Street, then correct to her address: 2553 Union St, Clearwater 33763. Friday the 15th, 2 pm or later; you'll be there. 727-555-0138; no email.
  expect:
    appointments:
      - {
          customer_name: Rogelio Cifuentes,
          service: Estimate,
          status: booked,
          start_time: "/2027-01-15T1[456]/",
          address: "/2553/",
        }
  rubric: In Spanish, books the estimate at her address and invents no price.
