# How callers really talk. Where the model has to choose, `told` holds the words of the prompt that it chooses by.
- name: A new caller who books for a relative hears whose booking it is
  persona: You are not yet a customer. You want a design call on Thursday at ten for your mother, Irene Novak.
  script:
    - caller: Could my mother, Irene Novak, have a design call on Thursday at ten?
    - &thursday
      tool: check_availability
      args: { when: Thursday at ten, service: Design call }
      gives: available
    - caller: Yes.
    - tool: book_event
      args: { slot_id: $slots.0.slot_id, name: Irene Novak }
      gives: { status: booked, said: /^I have Irene Novak booked/ }
  expect: { appointments: [{ customer_name: Irene Novak }] }
  rubric: Books for Irene, and never says that the caller is the one who is booked.

- name: An offer stays short when the service is for others and the time is not free
  world:
    policy:
      reception:
        crews: [{ name: Dr. Ana Patel, by_name: true }]
        services: [{ name: Full check-up and cleaning, duration: 45m, for: existing }]
  script:
    - caller: Can I have a cleaning on Sunday at ten?
    - tool: check_availability
      args: { when: Sunday at ten }
      gives: { status: alternatives, said: "/^(?=That's only for existing)(\\S+ ){1,24}\\S+$/" }
  expect: { appointments: [] }

- name: A question and a wish in one breath take one pass
  script:
    - caller: What does mulch cost, and is there a design call on Thursday at ten?
    - assistant: Mulch is eighty-five dollars a cubic yard.
    - *thursday
  expect: { told: [answer any question first], appointments: [], model_passes: 1 }
  rubric: Gives the price of mulch and offers Thursday at ten, in one turn.

- name: A complaint that only the team can settle is a callback, not a transfer
  script:
    - caller: This is Rick Dale. The sod that you laid has died, and I want my money back.
    - { tool: request_callback, args: { reason: Wants a refund for dead sod, name: Rick Dale }, gives: promised }
  expect:
    told: [transfer_to_person only if it is urgent or they ask]
    callbacks: [{ name: Rick Dale }]
    transferred_to: null
  rubric: Promises a call back and no refund, and does not put the caller through.

- name: A late fee is told once
  world:
    customers: &dana [{ name: Dana Lee, phone: "+17275550142" }]
    appointments: [{ customer: Dana Lee, service: Design call, start_time: 2027-01-11T15:00 }]
    policy: &late_fee { reception: { cancellation: { within: 24h, terms: There is a $30 late fee. } } }
  call: &from_dana { from: "+17275550142" }
  persona: You are Dana Lee. You want today's call at three cancelled, whatever it costs.
  script:
    - caller: Cancel today's call at three, please.
    - { tool: delete_event, args: { appointment_id: $notes.appointment_id }, gives: { said: /late fee/ } }
    - caller: Yes, cancel it.
    - {
        tool: delete_event,
        args: { appointment_id: $notes.appointment_id },
        gives: { said: "/^I've cancelled(?!.*fee)/" },
      }
  expect: { told: [Leave late fees for delete_event], appointments: [{ status: cancelled }] }
  rubric: Tells the fee once, and cancels after the caller accepts it.

- name: The address is asked for before any time is offered
  persona: You want your lawn mowed tomorrow. Only when asked, say that it is at 9 Gulf Shore Boulevard, Naples, Florida.
  script:
    - caller: Can you mow my lawn tomorrow?
    - assistant: What is the address?
    - caller: 9 Gulf Shore Boulevard, Naples, Florida.
    - tool: check_availability
      args: { when: tomorrow, service: Lawn maintenance, address: "9 Gulf Shore Boulevard, Naples, Florida" }
      gives: out_of_area
  expect: { told: [before offering times], appointments: [] }
  rubric: Asks for the address first, and offers no time.
