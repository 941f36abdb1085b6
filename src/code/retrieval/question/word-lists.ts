/** Words that code writes in a shorter form. Each line's words stand for each other. */
export const SHORT_FORMS = `
  address addr | allocate alloc | application app | argument arg | asynchronous async | attribute attr
  authentication authenticate auth | authorization auth | buffer buf | button btn | calculate calc | callback cb
  certificate cert | channel chan | character char | command cmd | compare cmp | configuration configure config conf cfg
  connection conn | context ctx | coordinate coord | database db | dependency dep | descriptor fd | destination dest dst
  dictionary dict | directory folder dir | document doc | element elem | environment env | error err | exception exc
  execute exec | expression expr | extension ext | format fmt | identifier id | image img | index idx | information info
  initialize initialise init | iterate iterator iterating iter | language lang | length len | library lib | maximum max
  memory mem | message msg | minimum min | navigation nav | number num | object obj | option opt | package pkg
  parameter param | password passwd pwd | pointer ptr | position pos | previous prev | property prop | reference ref
  regex regexp | repository repo | request req | response resp res | runtime rt | source src | specification spec
  statement stmt | statistics stats | string str | synchronize sync | temporary temp tmp | transaction txn tx
  utility util | variable var | throw thrown raise | delete remove | login signin | logout signout
`;

/** What users say and what code says for the same thing. Each group's words are near to each other. */
export const NEAR_WORDS = `
  save store persist write | delete remove destroy erase discard | purge prune cleanup sweep evict
  clear wipe reset flush empty | trash bin recycle softdelete | restore recover undelete revive
  create add insert make | edit update modify change alter patch | copy clone duplicate | move relocate transfer
  rename retitle | replace substitute swap overwrite override | merge combine join consolidate
  split divide chunk partition | append concat join | check validate verify ensure
  send sent dispatch deliver transmit | receive incoming inbound ingest | outgoing outbound egress
  compute calculate derive evaluate | show shown display render draw | hide hidden conceal invisible
  choose chose chosen select pick | sort order rank arrange | reorder rearrange position drag
  find found search lookup query | filter narrow criteria facet | fetch retrieve load pull
  start begin launch boot startup | init initialize setup bootstrap | stop halt terminate shutdown kill
  cancel abort interrupt | pause suspend freeze | resume continue unpause | finish complete done | enable activate
  disable deactivate inactive | toggle switch flip | allow permit grant authorize | deny reject refuse forbid decline
  block ban blacklist blocklist denylist | whitelist allowlist trusted | skip ignore exclude omit bypass
  retry backoff attempt reattempt | undo revert rollback | redo replay | refresh reload renew
  sync synchronize replicate mirror | convert transform translate map cast | parse decode deserialize unmarshal
  serialize encode marshal stringify dump | format pretty beautify | normalize canonical standardize
  trim strip whitespace | truncate shorten ellipsis abbreviate | compare diff difference | equal identical same match
  duplicate dedupe deduplicate unique distinct | group cluster bucket aggregate | count tally total
  sum total subtotal | average mean avg | round precision decimal ceil floor | percent percentage ratio proportion
  increase increment bump raise | decrease decrement reduce lower | random shuffle rand | generate produce build built
  detect recognize sniff infer guess | extract scrape harvest | scan crawl walk traverse
  watch observe monitor listen | track trace record | assign allocate delegate | attach link associate bind
  detach unlink unbind | wrap decorate decorator | execute run invoke exec | apply enforce impose
  login signin logon authenticate | logout signout logoff | signup register registration enroll
  user account member profile | password passphrase passwd pwd credential
  password hash bcrypt argon2 scrypt pbkdf2 salt | forgot forgotten reset recovery | token jwt bearer | session cookie
  remember rememberme persistent | 2fa mfa totp otp twofactor authenticator | passkey webauthn fido
  sso saml oidc openid oauth | ldap activedirectory | permission privilege acl authorization access
  role rbac permission | admin administrator superuser staff root | moderator mod moderation
  guest anonymous unauthenticated visitor | owner creator author | invite invitation
  confirm verify verification activation | lock lockout locked | ban suspend deactivate | impersonate sudo masquerade
  apikey token secret | encrypt cipher aes crypto | decrypt decipher | sign signature hmac
  checksum digest hash sha256 md5 fingerprint | certificate cert tls ssl https x509 | acme letsencrypt certbot
  csrf xsrf forgery antiforgery | cors origin crossorigin preflight | sanitize escape xss purify
  captcha recaptcha hcaptcha turnstile bot | spam junk akismet honeypot | redact mask censor obfuscate scrub
  revoke invalidate | audit history trail activity | private confidential secret sensitive | public visibility visible
  consent gdpr privacy | anonymize pseudonymize | tenant organization org workspace | team group membership
  avatar gravatar picture photo | username nickname handle | guard protect secure | unauthorized unauthenticated 401
  forbidden denied 403 | virus malware antivirus clamav | strength strong weak complexity zxcvbn
  onboarding welcome wizard tour | ssrf loopback internal private | csp helmet hsts | limit cap max maximum
  min minimum least smallest lowest | max biggest largest highest longest | big bigger large larger huge size oversize
  long longer length | short shorter shortest min | ratelimit throttle limiter 429 | quota allowance limit usage
  exceed overflow overrun | threshold cutoff boundary | timeout deadline hang
  expire expiry expiration ttl lifetime maxage | old older stale outdated obsolete | retention keep prune
  schedule cron periodic recurring interval | repeat recur recurrence rrule | delay wait sleep defer postpone
  debounce throttle | timer stopwatch countdown | duration elapsed period span | date datetime timestamp
  timezone tz utc zone | daily day nightly | weekly week weekday | monthly month | yearly year annual
  recent latest newest | oldest earliest | ago relative humanize | due overdue deadline late | remind reminder alarm
  snooze postpone | calendar ical ics caldav | appointment booking reservation | available availability slot
  event meeting | attendee participant rsvp | birthday birthdate dob age | idle inactive inactivity
  upcoming future next | previous prev prior | millisecond ms millis | frequency often interval rate
  file attachment document blob | folder directory dir | upload multipart formdata | download attachment disposition
  import ingest | export dump download | backup snapshot dump | zip archive tar unzip
  compress gzip deflate brotli zstd | decompress inflate unpack unzip | image picture photo img
  thumbnail thumb preview | resize scale downscale shrink | crop trim | rotate orientation rotation | exif metadata
  video movie clip | audio sound music | song track | transcode ffmpeg encode convert | play playback player
  subtitle caption srt vtt | cover artwork poster | playlist queue | volume mute loudness
  mime mimetype contenttype mediatype | extension ext suffix | temporary temp tmp | storage s3 bucket minio
  disk filesystem fs | spreadsheet csv excel xlsx | pdf print printable | ocr tesseract | qr qrcode barcode
  symlink link shortcut | glob wildcard pattern | ebook epub book | icon favicon logo | static asset public
  watermark stamp overlay | stream streaming chunked | charset encoding utf8 unicode | episode podcast | camera webcam
  email mail smtp mailer | inbox mailbox imap | notify notification alert | push fcm apns webpush | sms twilio phone
  message chat conversation dm | reply respond answer response | comment reply remark | thread discussion topic
  subscribe follow watch | unsubscribe unfollow optout | newsletter campaign mailing | recipient receiver addressee
  bounce undeliverable | digest summary recap | webhook callback hook | broadcast publish emit fanout | mention ping
  unread seen read | mute silence | announcement banner notice | emoji emoticon reaction
  realtime live websocket socket sse | online presence offline | contact addressbook vcard
  friend follower connection | feedback survey questionnaire | pay paid payment charge checkout
  payment stripe paypal braintree | buy bought purchase order | sell sold sale | cart basket bag
  price cost amount fee | discount coupon promo voucher | invoice bill billing receipt | refund reimburse chargeback
  tax vat gst | currency money forex | exchange conversion rate | subscription plan tier premium
  ship shipping delivery shipment | stock inventory quantity | product item sku catalog
  customer client buyer shopper | vendor supplier seller merchant | balance owe debt | expense spend spent spending
  income revenue earnings | deposit credit topup | withdraw debit payout | settle settlement repay
  transaction transfer ledger | card creditcard | profit gain performance | portfolio holding position
  wishlist favorite | donate donation sponsor | address street postal zip | trial demo | post article entry story
  draft unpublished | publish release live | tag label category | slug permalink slugify
  title heading headline subject | description summary excerpt snippet | markdown md commonmark
  editor wysiwyg richtext | template layout handlebars jinja mustache | feed rss atom | timeline feed stream
  like favorite favourite star | bookmark saved pin | vote upvote downvote poll | rating review star score
  score karma reputation points | popular trending hot top | recommend suggest related similar | flag report abuse
  approve accept approval | pending waiting queued | revision version history | archive archived | pin sticky featured
  share sharing shared | embed iframe oembed | seo sitemap robots opengraph
  translate translation i18n locale localize language | plural pluralize singular
  fulltext elasticsearch lucene fts search | fuzzy typo levenshtein similarity
  autocomplete typeahead suggest completion | highlight syntax mark | badge achievement award trophy
  leaderboard ranking scoreboard | task todo ticket issue | kanban board column | priority urgent importance
  note memo annotation | view visit hit pageview | statistics stats analytics metrics | chart graph plot diagram
  dashboard overview | location geo gps coordinate latitude longitude | geocode geocoder nominatim
  country geoip region | distance haversine radius nearby | grade mark score | quiz exam assessment | button btn
  click press tap | dialog modal popup overlay | dropdown select combobox picker | menu navbar navigation nav
  sidebar drawer panel | tooltip hint popover hover | toast snackbar flash notification
  spinner loading loader skeleton | progress progressbar | checkbox tick checked | input field textbox | form submit
  table grid datatable | page paginate pagination paging offset cursor | scroll infinite virtualized
  drag drop dnd draggable | zoom scale pinch | pan viewport | shortcut hotkey keybinding keyboard
  clipboard copy paste | theme dark light appearance skin | color colour palette rgb hex | font typeface typography
  style css stylesheet | animate animation transition | collapse expand fold accordion | mobile responsive breakpoint
  accessibility a11y aria screenreader | focus blur autofocus | cursor pointer mouse caret
  carousel slider slideshow gallery | fullscreen maximize | align center justify | margin padding spacing gap
  snap grid guide | arrow edge connector | shape rectangle ellipse | opacity transparent alpha
  home homepage landing index | screen page view | widget component control | prompt ask confirm
  terminal console tty shell | placeholder hint | indent indentation tab
  settings preferences options config configuration | database db sql | table entity model schema | row record entry
  column field attribute property | migration migrate upgrade | seed fixture sample | transaction commit atomic
  cache memoize redis lru | index reindex | id identifier uuid guid | bulk batch mass | upsert conflict
  relation association foreignkey | cascade orphan dependent | null nil none undefined | empty blank
  required mandatory | default fallback | list array slice vector | dictionary dict map hashmap
  tree hierarchy nested parent child | recursive recursion nested | cycle circular loop | regex regexp pattern
  tokenize lexer tokenizer | uppercase lowercase case capitalize | number numeric integer int digit
  boolean bool flag | binary bytes buffer | yaml yml toml | environment env dotenv | argument arg parameter param
  command cli subcommand | plugin extension addon module | dependency inject container | deprecated legacy obsolete
  status state | experiment featureflag toggle rollout | immutable readonly frozen | lazy deferred ondemand
  url uri link href | route router endpoint path | redirect forward 302 | body payload content | host hostname domain
  ip address cidr | dns resolve resolver | proxy upstream gateway | balancer loadbalancer roundrobin
  connect connection socket | disconnect close hangup | reconnect retry | pool pooling reuse
  middleware interceptor filter | handler controller | listen bind port serve
  health healthcheck liveness readiness ping | heartbeat keepalive ping | etag conditional 304 | rpc grpc protobuf
  openapi swagger apidoc | browser useragent | federation activitypub fediverse | request http fetch axios
  querystring query searchparams | deploy docker kubernetes helm | discovery eureka consul registry
  breaker circuit hystrix resilience | concurrent parallel simultaneous | thread goroutine worker
  async asynchronous await promise future | background job worker task | queue celery sidekiq bullmq
  broker kafka rabbitmq amqp pubsub | lock mutex semaphore | race contention conflict | spawn fork subprocess
  signal sigterm sigint | graceful drain shutdown | listener subscriber observer handler | trigger fire emit
  poll polling | memory ram heap alloc | release free dispose | error exception failure fault
  fail broken crash panic | throw thrown raise | catch caught rescue recover | invalid malformed bad wrong corrupt
  missing absent notfound 404 | warn warning caution | log logger logging | stacktrace traceback backtrace
  debug verbose | telemetry tracing opentelemetry | metrics prometheus statsd | sentry bugsnag rollbar
  mock fake stub | benchmark profile perf | slow latency lag | fast faster quick speed optimize
  maintenance downtime outage | wrote written write | hung stuck hang deadlock | add create new insert
  edit update change modify | remove delete destroy
`;

/** Ordinary words, which a question needs in order to be a sentence, and whose absence from the code says nothing. */
export const EVERYDAY_WORDS = `
  a ability able about above acceptable accident accidental accidentally accomplish according achieve acquire across
  act actual actually additional affect after afterwards again against ago agree ahead ain alike all allow allowed
  almost alone along alongside already also although altogether always am amid among amongst amount an and another any
  anybody anyhow anymore anyone anything anytime anyway anywhere apart app apparently appear application approach
  appropriate approximately are area aren arent argue arise arose around arrange arrive as aside ask aspect assume at
  attempt automatic automatically avoid aware away back backwards bad barely basic basically basis be bear became
  because become been before beforehand began begin beginning begun behalf behave behavior behaviour behind being
  believe belong below beneath beside besides best better between beyond big bigger biggest bit blew blow both bother
  brand break briefly bring broad broke broken brought bump bunch busy but by call came can cannot cant capable care
  careful carefully carry case catch caught cause cease certain certainly chance choice choose chose chosen
  circumstance clear clearly close closer closest code codebase come common commonly completely complicated concern
  concerning consider consist consistently constant constantly contain continue continuously cope correct correctly
  corresponding could couldn couldnt couple course cover cross current currently cut dare deal dealt decent decide
  decision deem deep deeper definitely degree deliberately depend describe deserve despite detail determine dictate
  did didn didnt differ difference different differently difficult directly discover do does doesn doesnt doing don
  done dont double down dozen drop during each earlier earliest early easier easiest easily easy effect effectively eg
  eight either eleven else elsewhere empty enable end enormous enough ensure enter entire entirely equally especially
  essentially establish etc even eventual eventually ever every everybody everyday everyone everything everywhere
  exact exactly example exceed except excessive exist existing expect explain explicitly extent externally extra fact
  fairly fall fallen false familiar far farther fast faster fastest feel fell felt few fewer fewest fifth fifty figure
  fill final finally find fine finish first fit five folks follow following for forever forget forgot former forth
  found four fourth frequent frequently fresh from full fully functionality funny further furthermore gain gave
  general generally get give given glad go goes gone gonna good got gotta gotten govern grab gradually great greater
  greatest grew grow grown guess guy had hadn half hand handle handy hang happen happened happy hard harder hardest
  hardly has hasn have haven having he hear heard heavier heavy held hello help hence her here hers herself hey hi
  high higher highest him himself his hit hmm hold honestly hood hope how however huge hundred hung i idea ideally ie
  if im imagine immediately implementation implicitly imply important impossible in include incorrect incorrectly
  indeed independently indicate individual individually initial initially inside insist instance instantly instead
  intend intentionally internally into introduce involve irrelevant is isn isnt it its itself ive judge jump just keep
  kept kick kind knew knock know known lack land large largely larger largest last late lately later latest latter lay
  lead learn least leave led left less let lie life lift like likely literally little live ll locate logic long longer
  longest look loose lose lost lot lots low lower lowest made main mainly maintain major make manage manner manually
  many massive matter may maybe me mean means meant meanwhile mechanism meet mention mere merely mess met method
  middle might million mind mine minor miss mistake mix moment more moreover most mostly much multiple must mustn my
  myself narrow naturally near nearby nearly necessarily necessary need needn neither never nevertheless new newer
  newest newly next nice nine no nobody none nonetheless nope nor normal normally not nothing notice now nowadays
  nowhere number obtain obvious obviously occasion occasionally occur odd of off offer often oh ok okay old older
  oldest on once one ones oneself only onto onwards open or ordinary original originally other others otherwise ought
  our ours ourselves out outcome outside over overall overnight own part particular particularly partly pass past
  people per perform perhaps permanently person physically pick piece place plain please plenty plug plus point pop
  portion possess possibility possible possibly potentially practically precisely prefer prepare present preserve
  presumably press pretty prevent previous previously primarily probably problem proceed process program project proper
  properly prove provide pull purely purpose push put question quick quicker quickly quietly quit quite ran rare
  rarely rather re reach react readily ready real realise realize really reason reasonable recall recently recognise
  refer regard regarding regardless regular regularly relate relatively relevant rely remain remainder remember
  repeatedly represent require resemble respect respective respectively responsible rest result reveal right rise rose
  rough roughly run safe safely safer said sake same sat saw say scenario scenes second see seek seem seemingly seen
  seldom sense separate separately seriously serve set settle seven several shall shan she sheer short shorter
  shortest shortly should shouldn shouldnt show shown shut side silently similar similarly simple simpler simplest
  simply since single sit situation six slightly slip slow slower slowest slowly small smaller smallest sneak so
  software some somebody somehow someone someplace something sometime sometimes somewhat somewhere soon sorry sort
  sought speak specific specifically spend spent spoke spoken spot stage stand start stay step stick still stood stop
  straight strange strictly strong stronger struggle stuck stuff subsequent subsequently succeed successfully such
  sudden suddenly sufficient suggest suit suitable supply suppose supposed supposedly sure surely survive switch system take
  taken talk technically tell temporarily ten tend term than thank thanks that thats the their theirs them themselves
  then there thereby therefore theres these they thing things think third thirty this thoroughly those though thought
  thousand three threw through throughout throw thus tie tight till time times tiny to today together told tomorrow
  too took toss totally touch toward towards treat tricky trouble true truly try turn tweak twelve twenty twice two
  typical typically ultimately unable unaware unclear under undergo underlie underlying underneath understand
  understood unexpected unexpectedly unfortunately unknown unless unlike unlikely unnecessary unsure until unusual
  unwanted up ups upfront upon us use useful useless usual usually various vary ve versus very via vs wait walk wanna want
  warrant was wasn way ways we weak weaker weird well went were weren what whatever whats when whenever where
  whereabouts whereas whereby wherever whether which whichever while whilst who whoever whole wholly whom whose why
  wide widely wider will willing win wind wire wise wish with within without won wonder wont work world worse worst
  worth would wouldn wouldnt wound wrong wrongly yeah yes yesterday yet you young your yours yourself
`;
