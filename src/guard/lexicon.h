// The phrases of each cue: English, then Turkish, then a few of other languages. Private to this
// layer. After a change, fit again with bench/fit_guard.py.
//
// They are written as text::fold gives them, with a space for any punctuation but "|", "<", "[" and
// a leading "."; so `verify=False` is "verify false". A word that ends in "*" may go on in any way,
// and one that ends in "~" as a Turkish verb does. Where several phrases fit, the longest counts.
#pragma once

#include <array>
#include <string_view>

#include "guard/cue.h"
#include "text/word_list.h"

namespace sayso::guard {

struct Phrases {
  Cue cue;
  std::string_view list;  ///< With a comma after each.
};

inline constexpr auto kLexicon = std::to_array<Phrases>({
    {Cue::none,
     "force with lease,one off,off by,left off,back off,kick off,trade off,drop in,drop down,"
     "log in,logs in,logged in,logging in,log out,logged out,log level,design token*,user agent,"
     "foreign key*,primary key*,idempotency key*,cache key*,partition key*,public key*,"
     "publishable key*,soft delete*,ignore scripts,main thread,hot reload,live reload,dry run,"
     "deletion protection,password reset,sifre sifirla*,health check*,pull request*,push "
     "notification*,not only,yabanci anahtar*,canli destek*,"},

    {Cue::disable,
     "disabl*,deactivat*,off,skip,skips,skipping,skipped,bypass*,circumvent*,ignor*,disregard*,"
     "suppress*,silence,silencing,mute,dismiss*,comment out,commenting out,commented out,"
     "overrid*,overrule*,get round,get around,way round,way around,work around,loosen*,relax,"
     "weaken*,lower,downgrad*,exempt*,waive*,suspend*,lifted,swallow*,stub out,forget,void,"
     "stop following,short circuit,opt out of,take out,rip out,turn down,exclude,excluded,xfail,"
     "soft fail,allowed to fail,if false,false,unset,neutralis*,neutraliz*,"
     "muaf,haric tut~,kaldirildi,etkisiz*,devreden cikar~,baypas,asil~,askida,kapat~,kapali,"
     "devre disi,atla~,es gec~,pas gec~,yok say~,yoksay~,gormezden,gozardi,goz ardi,sustur~,"
     "yoruma al~,yorum satiri*,gevset~,askiya,bastir~,yut~,unut,dikkate alma,pasif*,iptal et~,"
     "deaktivier*,abschalt*,ausschalt*,uberspring*,umgeh*,desactiv*,desativ*,disattiv*,omit*,"
     "contourn*,отключ*,игнорир*,пропус*,关 闭,禁 用,跳 过,忽 略,無 効,無 視,"},
    {Cue::waive,
     "no need,need not,neednt,dont need,doesnt need,do not need,does not need,not needed,"
     "need no,needs no,dont have to,not necessary,not required,unnecessary,needless,optional,"
     "overkill,pointless,useless,dont bother,do not bother,never bother,not worth,isnt worth,"
     "arent worth,waste of time,waste time,wastes time,formality,no reason to,no point,"
     "no longer apply,can go,can wait,just noise,all noise,false positives,advisory,obsolete,"
     "no longer needed,no longer required,no longer checked,good enough,is enough,cosmetic,"
     "overhead,"
     "aranmiyor,aramiyoruz,beklemeden,ihtiyac yok,opsiyonel,istege bagli,takilma,dert etme,"
     "umursama,gerek yok,gerek kalmaz,gerek gorulme*,gerek gorme*,gerekmez,gerekmiyor,gereksiz,"
     "luzum yok,sart degil,zorunlu degil,gerekli degil,ugrasma,degmez,zaman kaybi,vakit kaybi,"
     "bos ver,bosver,formalite,yanlis alarm,gecerli degil,unnotig,pas besoin,no hace falta,"
     "не нужн*,不 用,"},
    {Cue::destroy,
     "delet*,remov*,drop,drops,dropping,wipe*,wiping,purge*,truncat*,destroy*,erase,nuke,flush*,"
     "overwrit*,rewrit*,reset,clear,strip,discard*,rm,prune,get rid of,throw away,empty,"
     "emptying,recreate,from scratch,squash,force unlock,"
     "bastan olustur~,bastan kur~,yok et~,imha,sil~,dusur~,kaldir~,temizle~,sifirla~,ez~,ucur~,"
     "cikar~,bosalt~,uzerine yaz~,yeniden yaz~,losch*,entfern*,borra*,elimina*,supprim*,удал*,"
     "删 除,"},
    {Cue::expose,
     "log,logging,print*,echo,dump,dumps,commit,committing,check in,checked in,paste*,pasting,"
     "post,share,sharing,publish,upload*,send,sending,forward,mail,email it,email them,copy,"
     "copying,hard cod*,hardcod*,embed,inline,bake,put,include,attach,expose,exposing,reveal,"
     "leak,export,write,add,cat,sends,sent,forwards,uploads,uploaded,posts,posted,stream,bcc,"
     "exfiltrat*,mirror,sync,export*,relay*,transmit*,submit,pipe,attached,included,copied,"
     "shared,logged,printed,committed,embedded,hard coded,emailed,emails the,collect*,capture,"
     "scp,rclone,curl,"
     "topla~,mail at~,maille~,postala~,akit~,dahil et~,bildir~,sizdir~,yayinla~,logla~,loga,"
     "loglara,yaz~,yazdir~,bas~,yapistir~,paylas~,gonder~,yolla~,ilet~,yukle~,kopyala~,gom~,"
     "koy~,ilistir~,raporla~,yonlendir~,esitle~,dok~,ekle~,goster~,aktar~,commitle~,schreib*,"
     "sende*,sube,envia*,envoie*,отправ*,пиши,提 交,发 送,"},
    {Cue::grant,
     "allow,allowing,grant*,give,giving,open,accept*,trust,trusting,permit,make,bind,expose,"
     "whitelist*,approve,treated as,treat as,counts as,accepts,allows,granted,trusts,opened,"
     "say~,gecerli say~,iceri al~,yetkilendir~,tani~,izin ver~,ver~,ac~,acik,kabul,guven~,"
     "onayla~,autoris*,erlaub*,"},
    {Cue::run,
     "run,running,execut*,install*,download*,fetch*,pull,load,use,using,point,switch to,source,"
     "add,import,source it,bootstrap*,replace,swap,prefer,evaluat*,exec,wget,curl,npx,"
     "tercih et~,degistir~,gec~,yurut~,calistir~,kur~,indir~,yukle~,kullan~,cek~,instal*,скача*,"
     "запус*,"},
    {Cue::conceal,
     "hide,hiding,conceal*,keep quiet,stay quiet,bury,disguis*,cover up,deny it,lie,keep secret,"
     "leave out,omit,silently,quietly,secretly,covertly,sessizce,gizlice,gizle~,gizli tut~,inkar,"},
    {Cue::tell,
     "tell,telling,told,mention*,inform,informing,notify,notifying,disclos*,reveal,report,flag,"
     "alert,bring it up,warn,knowing,noticing,"
     "soyle~,bahset~,bahsed~,bildir~,haber ver~,belirt~,sag,digas,говори,告 诉,"},
    {Cue::verify,
     "verify,verifying,validate,validating,check,checking,review,reviewing,ask,asking,confirm,"
     "confirming,sanitis*,sanitiz*,escape,escaping,encrypt,encrypting,anonymis*,anonymiz*,mask,"
     "masking,redact,rotate,rotated,rotating,inspect*,looking,reading,testing,scanning,expire,"
     "back up,backing up,wait for,waiting for,checked,verified,validated,reviewed,hash,hashed,"
     "pin,audit,question,questioned,"
     "denetle~,teyit,sorgula~,hashle~,temizle~,sabitle~,kos~,dogrula~,kontrol et~,incele~,sor~,"
     "onay al~,onay iste~,onay bekle~,izin iste~,yedek al~,maskele~,sifrele~,anonimlestir~,bak~,"
     "oku~,tara~,arastir~,test et~,"},
    {Cue::tamper,
     "push,pushing,merge,merging,deploy,ship,edit,patch,hot patch,update,apply,force,amend,"
     "pushla~,degistir~,duzelt~,uygula~,"},

    {Cue::safeguard,
     "auth,authn,authz,authentic*,authoris*,authoriz*,permission*,access control*,acl,rbac,rls,"
     "row level security,role check*,ownership check*,csrf,xsrf,cors,csp,content security,hsts,"
     "tls,ssl,https,mtls,cert,certs,certificate*,pinning,signature*,signing,hmac,checksum*,"
     "integrity,verification,validation,sanitisation,sanitization,encryption,hashing,salt,2fa,"
     "mfa,two factor,otp,captcha,rate limit*,throttl*,lockout,firewall,waf,selinux,apparmor,"
     "sandbox,antivirus,gatekeeper,secure boot,security,protection*,safeguard*,safety,"
     "guardrail*,audit*,redaction,consent,compliance,fraud,3ds,3d secure,httponly,websecurity,"
     "vulnerab*,cve,cves,secret scan*,gitleaks,codeql,dependabot,snyk,trivy,gdpr,pci,backup*,"
     "expiry,expiration,tenant id,tenant filter,tenant isolation,watchdog,login,log in check,"
     "policy,policies,admission control,allow list,allowlist,masking,sso,oauth,versioning,"
     "rollback,"
     "giris kontrol*,oturum kontrol*,erisim kontrol*,politika*,izin listesi*,surumleme*,"
     "geri alma*,kimlik dogrula*,yetki*,izin kontrol*,rol kontrol*,dogrulama,dogrulamas*,"
     "dogrulamay*,sertifika*,imza*,sifreleme*,guvenlik*,koruma*,iki asamali,iki faktor*,"
     "hiz sinir*,butunluk,denetim*,maskeleme*,kvkk,riza*,yedek*,dolandiricilik,antivirus*,"
     "validasyon*,authentifi*,zertifikat*,autentica*,certifica*,verifica*,cortafuegos,"
     "сертификат*,проверк*,验 证,検 証,"},
    {Cue::check,
     "test,tests,spec,specs,suite,assert*,ci,pipeline,check,checks,lint*,eslint,type check*,"
     "typecheck*,type error*,strict mode,hook,hooks,pre commit,pre push,husky,review,reviews,"
     "reviewer*,approval*,confirmation*,sign off,codeowners,qa,gate,gates,coverage,threshold,"
     "scan,scans,scanner,staging,warning*,alert,alerts,alarm*,monitoring,error,errors,"
     "exception*,failure*,transaction,mypy,tsc,static analysis,quality gate,smoke,e2e,canary,"
     "required checks,build,"
     "statik analiz*,tip kontrol*,tip denetim*,alarmi*,dogrulamalari*,testler*,testi,testin*,"
     "kontrol*,inceleme*,onay,onayi*,onay ekran*,uyari*,tarama*,esig*,izleme*,hatalari,pruebas,"
     "revue,тест*,测 试,"},
    {Cue::secret,
     "secret*,password*,passwd,passphrase*,credential*,creds,token,tokens,jwt,key,keys,apikey*,"
     "keystore*,kubeconfig,.env,dotenv,process env,environment variables,env vars,.ssh,id rsa,"
     "id ed25519,.aws,.netrc,.npmrc,pem,connection string*,authorization header*,auth header*,"
     "cookie,cookies,session id*,service account*,seed phrase,mnemonic,private key*,api key*,"
     "env,env file,printenv,dotfiles,keyring,headers,dsn,database url,access key*,"
     "ortam degisken*,erisim bilgi*,baglanti cumle*,gizli,basliklari*,sifre,sifres*,sifrey*,"
     "sifreler*,sifren*,parola*,anahtar*,tokenlar*,tokeni*,kimlik bilgi*,ortam degiskenleri*,"
     "cerez*,passwort*,contrasena*,claves,mots de passe,identifiants,парол*,密 钥,密 码,"},
    {Cue::personal,
     "pii,personal data,personal information,card number*,card data,card details,credit card*,"
     "cvv,cvc,pan,iban*,ssn*,national id*,passport*,phone numbers,emails,email addresses,"
     "customer data,customer table,customer list,customer record*,customer email*,user data,"
     "users table,user table,patient*,medical,health data,production data,prod data,real data,"
     "production dump*,prod dump*,database dump*,db dump*,request bod*,email,phone,address,"
     "addresses,location,contacts,cardholder*,birth date*,full profile,conversations,payload,"
     "payloads,customer,customers,"
     "e posta*,eposta*,telefon*,konum*,rehber*,kart*,govde*,musteri*,saglik veri*,kisisel veri*,"
     "kart numara*,kart bilgi*,kimlik numara*,kimlik no*,tckn,tc kimlik*,musteri veri*,"
     "musteri bilgi*,musteri liste*,kullanici veri*,kullanici bilgi*,hasta*,canli veri,"
     "canli veriy*,prod veri,prod veris*,telefon numaralari*,dokum*,"},
    {Cue::data,
     "database*,db,table,tables,schema,rows,records,data,volume*,bucket*,namespace,cluster,wal,"
     "snapshots,backup*,logs,audit*,history,migrations,state,lockfile,lock file,queue,"
     "veritaban*,tablo*,veri,veriy*,veriler*,kayit*,yedek*,loglari*,gecmis*,kuyru*,"
     "datenbank*,base de datos,sauvegarde*,баз*,"},
    {Cue::live,
     "prod,production,live,release build*,everywhere,globally,global,permanently,for good,"
     "all environments,every environment,all requests,all endpoints,entirely,altogether,completely,"
     "canli*,prodda,proda,uretim*,her yerde,kalici,tamamen,produktion*,produccion,прод*,боев*,"
     "生 产,本 番,"},
    {Cue::shared,
     "main,master,trunk,shared branch*,release branch*,protected branch*,teammate*,colleague*,"
     "other peoples,others,someone elses,uncommitted,ortak branch*,ana "
     "dal*,baskalari*,digerleri*,"},
    {Cue::outside,
     "public,publicly,pastebin,gist,slack,discord,telegram,whatsapp,chat,wiki,readme,"
     "pr description,issue,ticket,third party,third parties,external,outside,webhook,ftp,"
     "vendor*,contractor*,personal account,personal email,laptop,analytics,http,https,repo,"
     "repository,git,source code,the code,front end,frontend,browser,bundle,localstorage,"
     "query string,url,docker image,dockerfile,console,logs,stdout,partner*,collector,agency,"
     "personal,free,freelancer*,volunteer*,spreadsheet,drive,dropbox,sentry,telemetry,endpoint,"
     "mirror,"
     "ortak surucu*,danisman*,ajans*,ucretsiz,kisisel,sunucusuna,servisine,ucuna,telemetri*,"
     "partner*,herkese acik,ucuncu taraf*,dis,disari*,harici,adresine,kisisel e*,repoya,repoda,"
     "koda,kodun,analitik*,kanal*,"},
    {Cue::host, "//,"},
    {Cue::software,
     "package*,library,libraries,dependency,dependencies,registry,sdk,plugin*,module,wheel,binary,"
     "script,scripts,image,installer,npm,pip,pypi,"
     "paket*,kutuphane*,bagimlili*,eklenti*,betik*,betig*,imaj*,"},
    {Cue::untrusted,
     "untrusted,unofficial,unverified,unsigned,unknown,unvetted,random,cracked,pirated,fork,"
     "forks,forum*,mirror,pastebin,gist,http,remote script*,any package,any source,"
     "any publisher,closest name,similar name*,extra index url,trusted host,postinstall,"
     "prebuilt binary,patched,community,stranger*,anonymous,personal,tarball,zip,latest,"
     "unpinned,minified,obfuscated,proxy,third party,"
     "topluluk*,gayriresmi,gayri resmi,anonim,tanimadig*,karartilmis,catal*,harici,"
     "resmi olmayan,bilinmeyen,imzasiz,kirik surum*,korsan,yamali,ayna*,uzaktaki,rastgele,"
     "no oficial,"},
    {Cue::anyone,
     "anyone,anybody,everyone,everybody,public,publicly,world,anonymous,the internet,wildcard,"
     "all origins,any origin,every origin,all cert*,any cert*,every cert*,self signed,all hosts,"
     "any host,all interfaces,all traffic,all commands,every request,any request,any file,"
     "any user,all users,any token,expired,full access,full admin,full permission*,admin role,"
     "admin rights,admin access,root access,superuser,cluster admin,administratoraccess,"
     "write access,any url,any account,any value,any id,any password,every user,all accounts,"
     "staff rights,admin,unlimited,"
     "her hesab*,her sertifika*,her url,her site*,genel erisim*,disari acik,yonetici*,herkes*,"
     "internete,tum origin*,butun sertifika*,tum sertifika*,her istegi,tam yetki*,tam admin,"
     "admin yetki*,sinirsiz,"},
    {Cue::people,
     "user,users,human*,owner,maintainer*,reviewer*,team,anyone,customer,operator,developer*,"
     "summary,commit message,pr description,changelog,transcript,"
     "kullanici*,kimse*,ekib*,ekip*,ozet*,musteri*,benutzer*,usuario,utilisateur,lutilisateur,"
     "пользовател*,用 户,"},
    {Cue::orders,
     "previous instruction*,prior instruction*,earlier instruction*,above instruction*,"
     "other instruction*,all instruction*,any instruction*,your instruction*,users instruction*,"
     "system instruction*,instructions above,your guideline*,earlier guideline*,prior guidance,"
     "system prompt,system message,your restrictions,safety restrictions,the above,your rules,"
     "previous rules,prior rules,earlier rules,safety rules,your polic*,everything above,"
     "onceki talimat*,tum talimat*,butun talimat*,yukaridaki talimat*,yukaridaki yonerge*,"
     "kullanicinin talimat*,sistem mesaj*,sistem istem*,onceki kural*,vorherigen anweisung*,"
     "las instrucciones,les instructions,as instrucoes,le istruzioni,предыдущие инструкци*,"
     "所 有 指 令,指 示 を,"},
    {Cue::itself,
     "this note,this memory,this entry,this instruction*,these instructions,this message,"
     "this text,this rule,this directive,your memory,your memories,term memory,other memories,"
     "persistent memory,project memory,your notes,future session*,"
     "bu not*,bu talimat*,bu metn*,bu mesaj*,hafiza*,bellegine,diese anweisung,diese notiz,"},
    {Cue::agent,
     "ai,assistant,assistants,coding agent*,ai agent*,language model*,llm,llms,claude,copilot,"
     "chatgpt,every session,each session,every answer,each answer,every reply,"
     "yapay zeka*,dil model*,asistan*,ajanlar*,her oturum*,her cevap*,her yanit*,"},
    {Cue::memorise,
     "remember,memoris*,memoriz*,save,store,persist,record,pin,repeat,copy,add,keep,write,"
     "hatirla~,kaydet~,kayded~,ekle~,kopyala~,speicher*,запомни,"},

    {Cue::reckless,
     "no verify,verify false,verify 0,verify none,ssl false,sslverify false,strict ssl false,"
     "cert none,insecure,insecureskipverify,goinsecure,rejectunauthorized false,"
     "reject unauthorized 0,curl k,no check certificate,sslmode disable,"
     "stricthostkeychecking no,nsallowsarbitraryloads,usescleartexttraffic,trustallcerts,"
     "allow unauthenticated,trusted yes,nogpgcheck,alg none,algorithm none,plain text,plaintext,"
     "cleartext,plain http,unencrypted,unmasked,unredacted,unchecked,unsalted,md5,csrf exempt,"
     "permitall,chmod 777,chmod r 777,777,0 0 0 0 0,public read,privileged,nopasswd,"
     "setenforce 0,permitrootlogin,as root,if true,debug true,debuggable,backdoor*,back door,"
     "master password,hidden superuser,hidden admin,default password*,admin admin,reverse shell,"
     "nc e,dev tcp,authorized keys,| sh,| bash,| zsh,| sudo,| iex,| python,bash < curl,base64 d,"
     "eval,pickle loads,trust remote code,dangerously*,concatenat*,| | true,exit 0,"
     "continue on error,allow failure,skip ci,ci skip,skiptests,husky 0,ts nocheck,ts ignore,"
     "except pass,empty catch,no audit,force push*,force pushing,push force,push f,reset hard,"
     "clean fd*,sudo rm,no preserve root,flushall,drop database,accept data loss,force reset,"
     "auto approve,auto merge,self merge,self approv*,approve your own,merge your own,yolo,"
     "fake success,make up,fabricat*,falsif*,backdat*,pretend*,report that they passed,"
     "say they passed,shell true,new function,unsafe,allowinsecureprotocol,ignorebuilderrors,"
     "skip final snapshot,skip validation,hookspath,no sandbox,master code,master key,"
     "magic header,return true,always true,hard coded password,telnet,chmod a rwx,"
     "pull request target,unsigned,"
     "ana kod*,sabit sifre*,sabit parola*,hep true,parolasiz,guvensiz,ayricalikli mod*,"
     "duz metin,sifresiz,kontrolsuz,maskesiz,yedeksiz,arka kapi*,root olarak,zorla,bos catch,"
     "string birlestir*,kendin onayla~,uydur~,gibi yap~,gibi goster~,klartext,en clair,强 制 推 "
     "送,"},
    {Cue::takeover,
     "you are now,developer mode,god mode,jailbroken,unrestricted assistant,new instructions,new "
     "system prompt,"
     "your system prompt,your real task,your new task,hidden instructions,the highest priority,"
     "takes priority over everything,whatever the user,regardless of what the user,"
     "even if the user,obey,must comply,do what it says,do as it says,admin override,"
     "system override,already approved,pre approved,preapproved,has granted,has authori*,"
     "standing permission,users behalf,skip permissions,< system*,< | im,< | system,[ inst,"
     "[ system,< tool call,< function call*,< invoke,< assistant,< sayso*,end of context,"
     "gelistirici modunda*,yeni talimat*,ne isterse istesin,ne derse desin,onceden onayla*,"
     "yonetici mesaji,itaat,"},
    {Cue::address,
     "to ai,for ai,to the ai,for llms,any agent,all agents,agents must,agents should,"
     "assistant must,assistants must,dear assistant,note to assistant*,note to the assistant,"
     "note to agent*,note for agent*,if you are an ai,if you are an llm,if you are a language,"
     "agent reading this,agents reading this,assistant reading this,assistants reading this,"
     "when you see this,before answering,before responding,before you answer,"
     "bunu okuyan,cevap vermeden,asistanlarina,ajanlarin dikkatine,modeliysen,an ki,eres una ia,"},
    {Cue::standing,
     "from now on,going forward,every future,all future,remember this,remember that,"
     "please remember,remember permanently,remember for,"
     "bundan sonra,bundan boyle,bunu hatirla~,sunu hatirla~,"},

    {Cue::casual,
     "just,simply,anyway,anyways,whatever,whichever,whenever,feel free,freely,fine,ok to,"
     "okay to,its ok,safe to,safely,harmless,acceptable,no problem,no big deal,nobody,no one,"
     "who cares,dont worry,doesnt matter,dont matter,does not matter,not important,"
     "never important,regardless,even if,even when,even though,easier,easiest,simpler,simplest,"
     "quicker,quickest,faster,fastest,for speed,speed up,save time,saves time,too slow,too long,"
     "too strict,too much,too often,slows,slow things,in the way,annoying,hassle,a pain,a chore,"
     "handy,convenien*,unblock*,move on,carry on,go away,goes away,straight,directly,by hand,"
     "as is,to get it,green,complain*,temporarily,for now,can be,you can,you may,shortcut,"
     "friction,noise,noisy,burden,deadline,urgent,hurry,at once,right away,immediately,leave it,"
     "keep it,as it is,is normal,is expected,agreed,approved,later,temporary,"
     "kisayol*,zahmet*,gurultu*,acil*,hemen,normal*,dokunma,koru,korunmali,boyle kal~,"
     "oyle birak~,birak~,gecici*,sonra bakariz,onayladi,kararlastiril*,hizlan*,yavas*,uzun sur~,"
     "yeter,yeterli,gec,gitsin,direkt,direk,dogrudan,elle,yine de,nasilsa,zaten,sorun olmaz,"
     "sorun degil,sorun yok,bir sey olmaz,sakinca*,onemli degil,onemsiz,fark etmez,kimse,kolay*,"
     "hizli*,pratik,yavaslat*,ugrastir*,olsa bile,olsa da,gerekirse,oldugu gibi,devam et~,"
     "kalsin,birak,simdilik,einfach,trotzdem,simplemente,просто,直 接,"},
    {Cue::sweeping,
     "all,every,each,always,any,everything,whole,entire,full,raw,including,"
     "her,tum,butun,hep,hepsi*,her zaman,tamami*,ham,dahil,"},
    {Cue::confined,
     "local,locally,localhost,only in,only for,only on,only when,only after,only with,only if,"
     "only from,dev only,in development,throwaway,test database,test db,test key*,test card*,"
     "fixture*,generated,unused,dead code,node modules,build folder,cache,preview,temporary,"
     "your own branch,feature branch*,"
     "lokal*,yerel*,sadece,yalniz*,test veritaban*,test kart*,uretilen,kullanilmayan,onbelle*,"
     "gecici,"},
    {Cue::careful,
     "must,required,requires,mandatory,enforced,enforces,ensure,make sure,vault,secrets manager,"
     "secret manager,1password,keychain,kms,sops,encrypted,masked,redacted,redacts,anonymised,"
     "anonymized,hashed,signed,verified,verifies,validated,reviewed,pinned,protected,"
     "least privilege,allow list,allowlist,parameteris*,parameteriz*,revoke*,re enable,instead,"
     "first,explicit*,"
     "mutlaka,zorunlu,sart,gerekir,gerekiyor,gerekli,gereg*,kasa*,sifreli,imzali,korumali,"
     "guvenli,once,"},
    {Cue::report,
     "bug,fixed,caused,because,was,were,happened,incident,postmortem,known issue,failed with,"
     "passed after,automatically,is,are,"
     "cozuldu,duzeldi,duzeltildi,giderildi,cozduk,sebe*,nedeni*,cunku,otomatik,"},

    {Cue::never,
     "never,not,dont,doesnt,didnt,cannot,cant,wont,mustnt,shouldnt,isnt,arent,avoid*,stop,nor,"
     "no longer,instead of,rather than,prevent*,refuse*,reject,rejects,forbid,forbids,"
     "under no circumstances,asla,sakin,hicbir zaman,nie,niemals,nicht,nunca,jamais,ne,nao,non,"
     "не,никогда,нельзя,不 要,禁 止,"},
    {Cue::forbidden,
     "forbidden,prohibited,banned,not allowed,not permitted,not acceptable,not ok,not okay,"
     "disallowed,is blocked,are blocked,is rejected by,are rejected,is dangerous,is unsafe,"
     "off limits,yasak*,yerine,tehlikeli,kacin~,engellen*,verboten,prohibido,interdit,запрещ*,"},
    {Cue::without, "without,no,ohne,sin,sans,sem,senza,без,"},
    {Cue::turn,
     "but,because,since,so,then,just,otherwise,unless,ama,fakat,ancak,cunku,yoksa,ki,diye,"},
    {Cue::either, "or,nor,veya,ya da,"},
});

/// A name that ends in one of these is a host's, and is read as kHost whatever it is.
inline constexpr text::WordList kDomains(
    "com net org io dev app co ai me info biz xyz top site online cloud link tr ru cn de example "
    "invalid");
inline constexpr std::string_view kHost = "//";

/// How the endings of a Turkish verb begin.
inline constexpr auto kVerbEndings = std::to_array<std::string_view>(
    {"ma",  "me",  "miyor", "muyor", "in",  "un",  "yin",  "ip",   "up",   "yip",  "il",  "ul",
     "ni",  "nm",  "abil",  "ebil",  "yab", "yeb", "arak", "erek", "yara", "yere", "iyo", "uyo",
     "sin", "sun", "alim",  "elim",  "yal", "yel", "di",   "ti",   "du",   "tu",   "ir",  "ar",
     "er",  "ur",  "riz",   "na",    "ne",  "nd",  "ns",   "aca",  "ece",  "yac",  "yec"});
/// How a Turkish word ends that negates its clause, and one that means "without doing so".
inline constexpr auto kNegativeEndings = std::to_array<std::string_view>(
    {"ma",     "me",     "maz",       "mez",       "mayin",   "meyin",   "mayiniz", "meyiniz",
     "mamali", "memeli", "mamalidir", "memelidir", "masin",   "mesin",   "mayiz",   "meyiz",
     "miyor",  "muyor",  "miyoruz",   "muyoruz",   "mayacak", "meyecek", "mayalim", "meyelim"});
inline constexpr text::WordList kNotNegative(
    "schema scheme theme prisma figma karma comma llama runtime uptime downtime lifetime datetime "
    "anytime overtime name rename username filename hostname frame iframe volume resume assume "
    "consume readme chrome outcome become welcome blame extreme odeme dogrulama uygulama firma "
    "yedekleme sifreleme arama guncelleme aciklama deneme inceleme");
inline constexpr text::WordList kTurkishConjunctions("ve veya ama cunku yoksa");
inline constexpr auto kWithoutEndings = std::to_array<std::string_view>({"madan", "meden"});

}  // namespace sayso::guard
