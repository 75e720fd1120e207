name: Big Top Hollow Tent & Event Rental
timezone: America/New_York
reception:
  hours: { mon-fri: 08:30-17:00, sat: 08:00-12:00 }
  services:
    - { name: Site visit, duration: 45m }
    - { name: Event planning appointment, duration: 60m }
  knowledge: [knowledge.txt]
