name: Tallgrass Tax & Books
timezone: America/Chicago
reception:
  hours: { mon-fri: 09:00-18:00, sat: 09:00-14:00 }
  services:
    - { name: Tax interview, duration: 60m }
    - { name: Notice review, duration: 30m }
  knowledge: [knowledge.txt]
