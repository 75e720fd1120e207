name: Muddy Paws Grooming
timezone: America/New_York
reception:
  hours: { mon-fri: 08:00-18:00 }
  services:
    - { name: Groom, duration: 1h }
  knowledge: [shop.txt]
