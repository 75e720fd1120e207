name: Juniper Salon and Spa
timezone: America/New_York
reception:
  hours: { tue-fri: 10:00-20:00, sat: 09:00-17:00 }
  services:
    - { name: Haircut, duration: 1h }
    - { name: Massage, duration: 90m }
  knowledge: [guests.txt]
