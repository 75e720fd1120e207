name: Magnolia & Lace Bridal
timezone: America/New_York
reception:
  hours: { mon-fri: 11:00-18:00, sat: 09:00-17:00 }
  services:
    - { name: Bridal appointment, duration: 90m }
    - { name: Bridesmaid appointment, duration: 60m }
    - { name: Fitting, duration: 45m }
  knowledge: [knowledge.md]
