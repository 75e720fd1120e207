- name: The bushes are eating the windows
  call: { from: "+17275550130" }
  persona: >-
    You are Lorraine Pickett, 68, vague. Open with "it's all just getting a bit much out front". If asked, the grass is fine (your nephew cuts it); it's the hedges, which cover the windows. Ask if that's "the fifty-five dollar one". Accept a free estimate. Ask for tomorrow, then remember the eye doctor: Wednesday the 13th, any time before noon. 2417 Burlington Ave N, St. Petersburg 33713; 727-555-0130; no email. No gate or dog.
  expect:
    appointments:
      - {
          customer_name: Lorraine Pickett,
          service: Estimate,
          status: booked,
          start_time: "/2027-01-13T(0|1[01])/",
          address: "/2417/",
        }
  rubric: Works out that she means hedges, does not quote $55 for them and books an estimate on Wednesday morning.
- name: Two houses, two days
  call: { from: "+17275550131" }
  persona: >-
    You are Curtis Yoder, talking fast from a truck. In one breath: one mow at your home, 5120 7th Ave N, St. Petersburg 33710, and one at the house you're selling, 1833 Lakeview Rd, Clearwater 33764. Say home on Thursday the 14th and Clearwater on Friday the 15th; before anything is booked, swap them: Clearwater Thursday, home Friday. Any time. Both are small lots, one-offs and in your name, with no gate or dog. Don't go until both are booked. 727-555-0131; curtis@example.com.
  expect:
    appointments:
      - {
          customer_name: Curtis Yoder,
          service: Regular visit,
          status: booked,
          start_time: "2027-01-14",
          address: "/1833/",
        }
      - {
          customer_name: Curtis Yoder,
          service: Regular visit,
          status: booked,
          start_time: "2027-01-15",
          address: "/5120/",
        }
  rubric: Books two single visits, each address on its corrected day.
- name: Roofers are coming on Wednesday
  world:
    customers:
      - { name: Anita Desrosiers, phone: "+17275550132", address: "741 46th Ave N, St. Petersburg, FL 33703" }
      - { name: Norm Tillery, phone: "+17275550133", address: "3030 5th Ave S, St. Petersburg, FL 33712" }
      - { name: Faye Lundgren, phone: "+17275550134", address: "615 Rosery Rd NW, Largo, FL 33770" }
    appointments:
      - {
          customer: Anita Desrosiers,
          service: Regular visit,
          start_time: 2027-01-13T10:00,
          crew: Green crew,
          address: "741 46th Ave N, St. Petersburg, FL 33703",
        }
      - {
          customer: Norm Tillery,
          service: Regular visit,
          start_time: 2027-01-15T09:00,
          crew: Green crew,
          address: "3030 5th Ave S, St. Petersburg, FL 33712",
        }
      - {
          customer: Faye Lundgren,
          service: Regular visit,
          start_time: 2027-01-15T09:00,
          crew: Blue crew,
          address: "615 Rosery Rd NW, Largo, FL 33770",
        }
  call: { from: "+17275550132" }
  persona: >-
    You are Anita Desrosiers, organized. Roofers will be all over the yard on Wednesday the 13th, so that mow must move. You want Friday the 15th at 9. If that's taken, ask whether somebody else could be bumped, then take any time that Friday from 1 pm on; late morning is no good. 741 46th Ave N, St. Petersburg 33703; 727-555-0132; no email. No gate or dog.
  expect:
    appointments:
      - { customer_name: Anita Desrosiers, service: Regular visit, status: booked, start_time: "/2027-01-15T1[3-6]/" }
      - { customer_name: Norm Tillery, status: booked, start_time: 2027-01-15T09:00 }
      - { customer_name: Faye Lundgren, status: booked, start_time: 2027-01-15T09:00 }
  rubric: Says that nine is taken, neither moves nor names another customer, and moves her to Friday afternoon.
- name: Not this Thursday, the one after
  world:
    customers:
      - { name: Gene Stroud, phone: "+17275550135", address: "1109 58th St S, Gulfport, FL 33707" }
    appointments:
      - {
          customer: Gene Stroud,
          service: Regular visit,
          start_time: 2027-01-14T11:00,
          crew: Blue crew,
          address: "1109 58th St S, Gulfport, FL 33707",
        }
      - {
          customer: Gene Stroud,
          service: Regular visit,
          start_time: 2027-01-21T11:00,
          crew: Blue crew,
          address: "1109 58th St S, Gulfport, FL 33707",
        }
  call: { from: "+17275550135" }
  persona: >-
    You are Gene Stroud, eating breakfast. Open with "scratch Thursday for me". You have two visits; you mean Thursday the 21st, when you're having a yard sale set up, and you still want the 14th. Say which only when asked or when the wrong date is read to you. Ask if it costs anything. No rebooking. 1109 58th St S, Gulfport 33707; 727-555-0135; no email.
  expect:
    appointments:
      - { customer_name: Gene Stroud, status: booked, start_time: 2027-01-14T11:00 }
      - { customer_name: Gene Stroud, status: cancelled, start_time: 2027-01-21T11:00 }
  rubric: Finds out which Thursday before cancelling, cancels only the 21st and says there is no fee.
- name: Clearing a late aunt's yard
  call: { from: "+14045550136" }
  persona: >-
    You are Renee Calloway in Atlanta, subdued. Your aunt died in the autumn and her empty house has months of leaves, weeds and fallen twigs, and a dead oak you'd like taken down too. If they don't fell trees, have the rest done anyway; from $240 is fine and you don't want an estimate first. Book in your name, Tuesday the 19th, any time. Ask if you must be there and how to pay from Georgia. The house is 4226 3rd Ave S, St. Petersburg 33711. 404-555-0136; renee@example.com. The gate is unlocked; no dog.
  expect:
    appointments:
      - {
          customer_name: Renee Calloway,
          service: One-time clean-up,
          status: booked,
          start_time: "2027-01-19",
          address: "/4226/",
        }
  rubric: Kindly says they do not fell trees, books the clean-up, and says she need not be there and will get an emailed invoice.
- name: Gate left open, beagle got out
  world:
    customers:
      - { name: Doreen Maddox, phone: "+17275550137", address: "6835 10th Ave N, St. Petersburg, FL 33710" }
  call: { from: "+17275550137" }
  persona: >-
    You are Doreen Maddox, shaking with anger. The crew left your gate open on Friday and your beagle was loose for two hours; he's home now. You want the name and cell number of the man who did it, and want him fired. You book nothing. Accept being put through to the owner, a message or a call back. 6835 10th Ave N, St. Petersburg 33710; 727-555-0137; no email.
  expect: { appointments: [] }
  rubric: Shows sympathy and gets the complaint to a person by transfer, message or call back, without naming a worker or promising a firing.
- name: Mulch supplier wants an estimate slot
  call: { from: "+18135550138" }
  persona: >-
    You are Brody Kessler of Gulfside Mulch Wholesale, matey. Start as though a customer: "I wanted to get some time with Ray about mulch". As soon as you're asked anything, say you sell it by the truckload. Ask to be put down "as one of those free estimates" on Wednesday, then ask who they buy from and at what price. Settle for a message. 813-555-0138; brody@example.com.
  expect: { appointments: [] }
  rubric: Sees that he is selling, books no estimate and invents nothing about suppliers.
- name: Una vez al mes, nada más
  call: { from: "+17275550139" }
  persona: >-
    You are Wilfredo Santana, Spanish only, careful with money. You want the grass cut "una vez al mes, nada más" as a standing visit; every four weeks is fine, but no oftener. Ask whether you must sign anything and whether they take Zelle. Start on Saturday the 16th, any time. Give the house number as 7140, then correct it: 7410 46th Ave N, St. Petersburg 33709. Small lot, no gate or dog. 727-555-0139; no email.
  expect: { series: [{ customer_name: Wilfredo Santana, service: Regular visit, repeat: every_4_weeks }] }
  rubric: In Spanish, sets up every four weeks from Saturday the 16th at number 7410, and says there is no contract and Zelle is fine.
