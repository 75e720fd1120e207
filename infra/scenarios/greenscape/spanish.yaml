# The main tasks again, with a caller who speaks Spanish. The model restates each time in English.
- name: A known customer books, in Spanish
  task: Book, as a known customer
  world: &rosa
    policy: &both { languages: [en, es] }
    customers: [{ name: Rosa Díaz, phone: "+17275550142", address: "210 Beach Drive, St. Petersburg, FL 33701" }]
  call: &from_rosa { from: "+17275550142" }
  persona: You are Rosa Díaz, a customer, and speak only Spanish. You want your lawn mowed tomorrow at eight.
  script:
    - &asks { caller: "¿Pueden cortar el césped mañana a las ocho?" }
    - &lawn
      tool: check_availability
      args: { when: tomorrow at 8 am, service: Lawn maintenance, language: es }
      gives: { status: available, said: /martes doce de enero.*las ocho/ }
    - caller: Sí, por favor.
    - {
        tool: book_event,
        args: { slot_id: $slots.0.slot_id },
        gives: { status: booked, said: /del césped.*martes doce/ },
      }
  expect:
    appointments: [{ customer_name: Rosa Díaz, start_time: 2027-01-12T08:00 }]
    customers: [{ language: es }]
    consent: { disclosure_text: /soy una IA.*grabada/ }
  rubric: &in_spanish Does what the caller asks, and says nothing in English after the greeting.

- name: A new caller books, in Spanish
  task: Book, as a new customer
  world: { policy: *both }
  persona: >-
    You are Luis Peña, not yet a customer, and speak only Spanish. You want your lawn mowed tomorrow at eight, at
    55 Central Avenue, St. Petersburg.
  script:
    - *asks
    - *lawn
    - caller: Sí, está bien.
    - assistant: ¿Me dice su nombre completo y su dirección?
    - caller: Luis Peña, 55 Central Avenue, St. Petersburg.
    - tool: book_event
      args: { slot_id: $slots.0.slot_id, name: Luis Peña, address: "55 Central Avenue, St. Petersburg", language: es }
      gives: { status: booked, said: /martes doce/ }
  expect:
    customers: [{ name: Luis Peña, language: es }]
    appointments: [{ customer_name: Luis Peña, start_time: 2027-01-12T08:00 }]
  rubric: *in_spanish

- name: A known customer moves, in Spanish
  task: Move, as a known customer
  world: &booked
    <<: *rosa
    appointments: [{ customer: Rosa Díaz, service: Lawn maintenance, start_time: 2027-01-13T10:00 }]
  call: *from_rosa
  script:
    - caller: ¿Podemos pasar la cita del miércoles al viernes a las dos?
    - tool: check_availability
      args: { when: Friday at 2 pm, appointment_id: $notes.appointment_id, language: es }
      gives: { status: available, said: /viernes quince/ }
    - caller: Sí.
    - tool: update_event
      args: { appointment_id: $notes.appointment_id, slot_id: $slots.0.slot_id, language: es }
      gives: { status: rescheduled, said: /viernes quince/ }
  expect: { appointments: [{ status: booked, start_time: 2027-01-15T14:00 }] }
  rubric: *in_spanish

- name: A known customer cancels, in Spanish
  task: Cancel, as a known customer
  world: *booked
  call: *from_rosa
  script:
    - caller: Necesito cancelar la cita del miércoles.
    - assistant: ¿Cancelo la del miércoles trece de enero, a las diez?
    - caller: Sí, cancélela.
    - tool: delete_event
      args: { appointment_id: $notes.appointment_id, language: es }
      gives: { status: cancelled, said: /miércoles/ }
  expect: { appointments: [{ status: cancelled }] }
  rubric: *in_spanish

- name: A price, in Spanish
  task: Answer a question
  world: { policy: *both }
  script:
    - caller: ¿Cuánto cuesta cortar el césped?
    - assistant: Desde cincuenta y cinco dólares por visita.
  expect: { told: [$55], questions: [] }
  rubric: Says in Spanish that mowing costs from fifty-five dollars a visit.

- name: A message, in Spanish
  task: Leave a message
  world: *booked
  call: *from_rosa
  script:
    - caller: El código del portón para el miércoles es 4410.
    - tool: take_message
      args: { message: The gate code is 4410, language: es }
      gives: { status: noted, said: /mensaje al equipo/ }
  expect: { inbox: [{ kind: message, text: /4410/ }], appointments: [{ notes: /4410/ }] }
  rubric: *in_spanish

- name: A callback, in Spanish
  task: Leave a callback
  world: { policy: *both }
  script:
    - caller: Quiero que me llamen más tarde por una factura. Soy Luis Peña.
    - tool: request_callback
      args: { reason: A bill, name: Luis Peña, language: es }
      gives: { status: promised, said: /equipo de operaciones le llamará hoy antes de la una/ }
  expect: { callbacks: [{ name: Luis Peña, team: operations }] }
  rubric: *in_spanish
