var lt=class{constructor(e,s){this.show=s,this.revision=e.revision,this.waiting=[],this.timer=0}receive(e){let s=e.revision!==this.revision,n=this.waiting.length>0&&e.revision>this.revision+1;if(!e.pause||n||!s&&!this.waiting.length){this.skipTo(e);return}this.revision=e.revision,s||this.waiting.pop(),this.waiting.push(e),this.timer||=window.setTimeout(()=>this.next(),650)}skipTo(e){this.stop(),this.revision=e.revision,this.show(e)}next(){let e=this.waiting.shift();this.timer=this.waiting.length?window.setTimeout(()=>this.next(),650):0,e&&this.show(e)}stop(){clearTimeout(this.timer),this.timer=0,this.waiting=[]}};function Ft(t){let e=new IntersectionObserver(([{boundingClientRect:n,intersectionRect:o}])=>{e.disconnect(),o.height>0&&o.top<=n.top+1&&o.bottom<n.bottom-1&&navigator.userActivation?.hasBeenActive&&t.scrollIntoView({block:"nearest"})}),s=new ResizeObserver(()=>{t.offsetHeight&&(s.disconnect(),e.observe(t))});return s.observe(t),()=>{s.disconnect(),e.disconnect()}}var Tt=globalThis,Vt=t=>t,pt=Tt.trustedTypes,Qt=pt?pt.createPolicy("lit-html",{createHTML:t=>t}):void 0,Ct="$lit$",C=`lit$${Math.random().toFixed(9).slice(2)}$`,Et="?"+C,We=`<${Et}>`,L=document,et=()=>L.createComment(""),st=t=>t===null||typeof t!="object"&&typeof t!="function",Bt=Array.isArray,Jt=t=>Bt(t)||typeof t?.[Symbol.iterator]=="function",St=`[ 	
\f\r]`,tt=/<(?:(!--|\/[^a-zA-Z])|(\/?[a-zA-Z][^>\s]*)|(\/?$))/g,Kt=/-->/g,Gt=/>/g,U=RegExp(`>|${St}(?:([^\\s"'>=/]+)(${St}*=${St}*(?:[^ 	
\f\r"'\`<>=]|("|')|))|$)`,"g"),Wt=/'/g,Yt=/"/g,Xt=/^(?:script|style|textarea|title)$/i,jt=t=>(e,...s)=>({_$litType$:t,strings:e,values:s}),d=jt(1),$=jt(2),Zs=jt(3),x=Symbol.for("lit-noChange"),l=Symbol.for("lit-nothing"),Zt=new WeakMap,D=L.createTreeWalker(L,129);function wt(t,e){if(!Bt(t)||!t.hasOwnProperty("raw"))throw Error("invalid template strings array");return Qt!==void 0?Qt.createHTML(e):e}var te=(t,e)=>{let s=t.length-1,n=[],o,r=e===2?"<svg>":e===3?"<math>":"",a=tt;for(let c=0;c<s;c++){let i=t[c],p,h,u=-1,f=0;for(;f<i.length&&(a.lastIndex=f,h=a.exec(i),h!==null);)f=a.lastIndex,a===tt?h[1]==="!--"?a=Kt:h[1]!==void 0?a=Gt:h[2]!==void 0?(Xt.test(h[2])&&(o=RegExp("</"+h[2],"g")),a=U):h[3]!==void 0&&(a=U):a===U?h[0]===">"?(a=o??tt,u=-1):h[1]===void 0?u=-2:(u=a.lastIndex-h[2].length,p=h[1],a=h[3]===void 0?U:h[3]==='"'?Yt:Wt):a===Yt||a===Wt?a=U:a===Kt||a===Gt?a=tt:(a=U,o=void 0);let g=a===U&&t[c+1].startsWith("/>")?" ":"";r+=a===tt?i+We:u>=0?(n.push(p),i.slice(0,u)+Ct+i.slice(u)+C+g):i+C+(u===-2?c:g)}return[wt(t,r+(t[s]||"<?>")+(e===2?"</svg>":e===3?"</math>":"")),n]},nt=class t{constructor({strings:e,_$litType$:s},n){let o;this.parts=[];let r=0,a=0,c=e.length-1,i=this.parts,[p,h]=te(e,s);if(this.el=t.createElement(p,n),D.currentNode=this.el.content,s===2||s===3){let u=this.el.content.firstChild;u.replaceWith(...u.childNodes)}for(;(o=D.nextNode())!==null&&i.length<c;){if(o.nodeType===1){if(o.hasAttributes())for(let u of o.getAttributeNames())if(u.endsWith(Ct)){let f=h[a++],g=o.getAttribute(u).split(C),_=/([.?@])?(.*)/.exec(f);i.push({type:1,index:r,name:_[2],strings:g,ctor:_[1]==="."?ut:_[1]==="?"?ht:_[1]==="@"?mt:v}),o.removeAttribute(u)}else u.startsWith(C)&&(i.push({type:6,index:r}),o.removeAttribute(u));if(Xt.test(o.tagName)){let u=o.textContent.split(C),f=u.length-1;if(f>0){o.textContent=pt?pt.emptyScript:"";for(let g=0;g<f;g++)o.append(u[g],et()),D.nextNode(),i.push({type:2,index:++r});o.append(u[f],et())}}}else if(o.nodeType===8)if(o.data===Et)i.push({type:2,index:r});else{let u=-1;for(;(u=o.data.indexOf(C,u+1))!==-1;)i.push({type:7,index:r}),u+=C.length-1}r++}}static createElement(e,s){let n=L.createElement("template");return n.innerHTML=e,n}};function z(t,e,s=t,n){if(e===x)return e;let o=n!==void 0?s._$Co?.[n]:s._$Cl,r=st(e)?void 0:e._$litDirective$;return o?.constructor!==r&&(o?._$AO?.(!1),r===void 0?o=void 0:(o=new r(t),o._$AT(t,s,n)),n!==void 0?(s._$Co??=[])[n]=o:s._$Cl=o),o!==void 0&&(e=z(t,o._$AS(t,e.values),o,n)),e}var dt=class{constructor(e,s){this._$AV=[],this._$AN=void 0,this._$AD=e,this._$AM=s}get parentNode(){return this._$AM.parentNode}get _$AU(){return this._$AM._$AU}u(e){let{el:{content:s},parts:n}=this._$AD,o=(e?.creationScope??L).importNode(s,!0);D.currentNode=o;let r=D.nextNode(),a=0,c=0,i=n[0];for(;i!==void 0;){if(a===i.index){let p;i.type===2?p=new K(r,r.nextSibling,this,e):i.type===1?p=new i.ctor(r,i.name,i.strings,this,e):i.type===6&&(p=new $t(r,this,e)),this._$AV.push(p),i=n[++c]}a!==i?.index&&(r=D.nextNode(),a++)}return D.currentNode=L,o}p(e){let s=0;for(let n of this._$AV)n!==void 0&&(n.strings!==void 0?(n._$AI(e,n,s),s+=n.strings.length-2):n._$AI(e[s])),s++}},K=class t{get _$AU(){return this._$AM?._$AU??this._$Cv}constructor(e,s,n,o){this.type=2,this._$AH=l,this._$AN=void 0,this._$AA=e,this._$AB=s,this._$AM=n,this.options=o,this._$Cv=o?.isConnected??!0}get parentNode(){let e=this._$AA.parentNode,s=this._$AM;return s!==void 0&&e?.nodeType===11&&(e=s.parentNode),e}get startNode(){return this._$AA}get endNode(){return this._$AB}_$AI(e,s=this){e=z(this,e,s),st(e)?e===l||e==null||e===""?(this._$AH!==l&&this._$AR(),this._$AH=l):e!==this._$AH&&e!==x&&this._(e):e._$litType$!==void 0?this.$(e):e.nodeType!==void 0?this.T(e):Jt(e)?this.k(e):this._(e)}O(e){return this._$AA.parentNode.insertBefore(e,this._$AB)}T(e){this._$AH!==e&&(this._$AR(),this._$AH=this.O(e))}_(e){this._$AH!==l&&st(this._$AH)?this._$AA.nextSibling.data=e:this.T(L.createTextNode(e)),this._$AH=e}$(e){let{values:s,_$litType$:n}=e,o=typeof n=="number"?this._$AC(e):(n.el===void 0&&(n.el=nt.createElement(wt(n.h,n.h[0]),this.options)),n);if(this._$AH?._$AD===o)this._$AH.p(s);else{let r=new dt(o,this),a=r.u(this.options);r.p(s),this.T(a),this._$AH=r}}_$AC(e){let s=Zt.get(e.strings);return s===void 0&&Zt.set(e.strings,s=new nt(e)),s}k(e){Bt(this._$AH)||(this._$AH=[],this._$AR());let s=this._$AH,n,o=0;for(let r of e)o===s.length?s.push(n=new t(this.O(et()),this.O(et()),this,this.options)):n=s[o],n._$AI(r),o++;o<s.length&&(this._$AR(n&&n._$AB.nextSibling,o),s.length=o)}_$AR(e=this._$AA.nextSibling,s){for(this._$AP?.(!1,!0,s);e!==this._$AB;){let n=Vt(e).nextSibling;Vt(e).remove(),e=n}}setConnected(e){this._$AM===void 0&&(this._$Cv=e,this._$AP?.(e))}},v=class{get tagName(){return this.element.tagName}get _$AU(){return this._$AM._$AU}constructor(e,s,n,o,r){this.type=1,this._$AH=l,this._$AN=void 0,this.element=e,this.name=s,this._$AM=o,this.options=r,n.length>2||n[0]!==""||n[1]!==""?(this._$AH=Array(n.length-1).fill(new String),this.strings=n):this._$AH=l}_$AI(e,s=this,n,o){let r=this.strings,a=!1;if(r===void 0)e=z(this,e,s,0),a=!st(e)||e!==this._$AH&&e!==x,a&&(this._$AH=e);else{let c=e,i,p;for(e=r[0],i=0;i<r.length-1;i++)p=z(this,c[n+i],s,i),p===x&&(p=this._$AH[i]),a||=!st(p)||p!==this._$AH[i],p===l?e=l:e!==l&&(e+=(p??"")+r[i+1]),this._$AH[i]=p}a&&!o&&this.j(e)}j(e){e===l?this.element.removeAttribute(this.name):this.element.setAttribute(this.name,e??"")}},ut=class extends v{constructor(){super(...arguments),this.type=3}j(e){this.element[this.name]=e===l?void 0:e}},ht=class extends v{constructor(){super(...arguments),this.type=4}j(e){this.element.toggleAttribute(this.name,!!e&&e!==l)}},mt=class extends v{constructor(e,s,n,o,r){super(e,s,n,o,r),this.type=5}_$AI(e,s=this){if((e=z(this,e,s,0)??l)===x)return;let n=this._$AH,o=e===l&&n!==l||e.capture!==n.capture||e.once!==n.once||e.passive!==n.passive,r=e!==l&&(n===l||o);o&&this.element.removeEventListener(this.name,this,n),r&&this.element.addEventListener(this.name,this,e),this._$AH=e}handleEvent(e){typeof this._$AH=="function"?this._$AH.call(this.options?.host??this.element,e):this._$AH.handleEvent(e)}},$t=class{constructor(e,s,n){this.element=e,this.type=6,this._$AN=void 0,this._$AM=s,this.options=n}get _$AU(){return this._$AM._$AU}_$AI(e){z(this,e)}},ee={M:Ct,P:C,A:Et,C:1,L:te,R:dt,D:Jt,V:z,I:K,H:v,N:ht,U:mt,B:ut,F:$t},Ye=Tt.litHtmlPolyfillSupport;Ye?.(nt,K),(Tt.litHtmlVersions??=[]).push("3.3.3");var se=(t,e,s)=>{let n=s?.renderBefore??e,o=n._$litPart$;if(o===void 0){let r=s?.renderBefore??null;n._$litPart$=o=new K(e.insertBefore(et(),r),r,void 0,s??{})}return o._$AI(t),o};var E={ATTRIBUTE:1,CHILD:2,PROPERTY:3,BOOLEAN_ATTRIBUTE:4,EVENT:5,ELEMENT:6},j=t=>(...e)=>({_$litDirective$:t,values:e}),M=class{constructor(e){}get _$AU(){return this._$AM._$AU}_$AT(e,s,n){this._$Ct=e,this._$AM=s,this._$Ci=n}_$AS(e,s){return this.update(e,s)}update(e,s){return this.render(...s)}};var{I:Ze}=ee,ne=t=>t;var re=t=>t.strings===void 0,oe=()=>document.createComment(""),G=(t,e,s)=>{let n=t._$AA.parentNode,o=e===void 0?t._$AB:e._$AA;if(s===void 0){let r=n.insertBefore(oe(),o),a=n.insertBefore(oe(),o);s=new Ze(r,a,t,t.options)}else{let r=s._$AB.nextSibling,a=s._$AM,c=a!==t;if(c){let i;s._$AQ?.(t),s._$AM=t,s._$AP!==void 0&&(i=t._$AU)!==a._$AU&&s._$AP(i)}if(r!==o||c){let i=s._$AA;for(;i!==r;){let p=ne(i).nextSibling;ne(n).insertBefore(i,o),i=p}}}return s},R=(t,e,s=t)=>(t._$AI(e,s),t),Je={},W=(t,e=Je)=>t._$AH=e,ae=t=>t._$AH,ft=t=>{t._$AR(),t._$AA.remove()};var Y=j(class extends M{constructor(t){if(super(t),t.type!==E.PROPERTY&&t.type!==E.ATTRIBUTE&&t.type!==E.BOOLEAN_ATTRIBUTE)throw Error("The `live` directive is not allowed on child or event bindings");if(!re(t))throw Error("`live` bindings can only contain a single expression")}render(t){return t}update(t,[e]){if(e===x||e===l)return e;let s=t.element,n=t.name;if(t.type===E.PROPERTY){if(e===s[n])return x}else if(t.type===E.BOOLEAN_ATTRIBUTE){if(!!e===s.hasAttribute(n))return x}else if(t.type===E.ATTRIBUTE&&s.getAttribute(n)===e+"")return x;return W(t),e}});function H(t,e){return{x:(t.columns.indexOf(e.replace(/\d+/,""))+.5)*60,y:(Number(e.replace(/\D+/,""))-.5)*60}}function Rt(t,e){let{x:s,y:n}=H(t,e);return`translate(${s} ${n})`}function Ht(t,{x:e,y:s}){let[n,o]=[Math.floor(s/60),Math.floor(e/60)];return t.squares.find(r=>r.row===n&&r.column===o)?.name}var Xe={H:"x",V:"y",A:"rr---xy"};function gt(t,e,s){return t.replace(/([A-Z])([^A-Z]+)/g,(n,o,r)=>{let a=Xe[o]??"xy",c=r.match(/-?[\d.]+/g)?.map((i,p)=>{let h=a[p%a.length],u=h==="x"?e.x:h==="y"?e.y:0;return h==="-"?i:(Number(i)*s+u).toFixed(2)});return o+c?.join(" ")})}var yt=["","red","blue","green"],we={undo:"M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",redo:"m15 14 5-5-5-5M20 9H10a6 6 0 0 0 0 12h3",menu:"M4 6h16M4 12h16M4 18h16",close:"M6 6l12 12M18 6 6 18",first:"M6 5v14M18 5l-7 7 7 7",back:"m15 5-7 7 7 7",forward:"m9 5 7 7-7 7",last:"M18 5v14M6 5l7 7-7 7",play:"M7 4v16l13-8Z",pause:"M8 5v14M16 5v14",promote:"M5 4h14M12 21V9M6 14l6-6 6 6",delete:"M4 7h16M9 7V4h6v3M6 7l1 14h10l1-14",leave_projector:"M9 3v6H3M15 3v6h6M9 21v-6H3M15 21v-6h6"};function m(t,e,s,{icon:n,enabled:o=!0,pressed:r,main:a,text:c=t.say(e)}={}){return d`<button type="button" class="t-button" data-action=${e} ?data-main=${a} ?data-icon=${n}
    aria-disabled=${o?l:"true"} aria-pressed=${r??l}
    aria-label=${n?c:l} title=${n?c:l}
    @click=${i=>o&&s(i)}
    >${n?d`<svg viewBox="0 0 24 24" aria-hidden="true"><path d=${we[e]} /></svg>`:c}</button>`}function b(t){return e=>e.detail>1||t()}function S(t,e,s,n,o,r=!1){return d`<label class="t-field"><span class=${r?"t-spoken":""}>${t}</span>
    <select name=${e} @change=${({target:c})=>{let i=c.value;c.value=s,o(i)}}>
      ${n.map(([c,i])=>d`<option value=${c} .selected=${Y(c===s)}>${i}</option>`)}
    </select></label>`}function _t(t,e,s,n){return d`<label class="t-field t-speed"><span>${t.say("speed")}</span>
    <input type="range" name="speed" min="1" max=${s} .value=${String(e)}
      @input=${o=>n(Number(o.target.value))}></label>`}function O(t,e,s,n,{tools:o,close:r=()=>t.setOption("panel",null)}={}){return d`<div class="t-panel t-${e}" role="group" aria-label=${s}>
    <div class="t-heading">
      <strong>${s}</strong>${o}${r?m(t,"close",r,{icon:!0}):l}
    </div>
    ${n}
  </div>`}function q(t,e){return d`<svg class="t-glyph" viewBox="-54 -54 108 108" aria-hidden="true"><path d=${t.frame.paths[e]} /></svg>`}function Z(t,e,{x:s=0,y:n=0,scale:o=1,crowned:r=!1}={}){let a=(c,i,p)=>gt(t.frame.paths[c],{x:s,y:n+i*o},p*o);return $`<g class="t-pawn" data-color=${e}>
    <circle class="t-pawn-edge" cx=${s} cy=${n+3*o} r=${50*o} />
    <circle class="t-pawn-top" cx=${s} cy=${n-2*o} r=${46*o} />
    ${r?$`<path class="t-crown" d=${a("crown",-5,.8)} />`:l}
    <path class="t-emblem" d=${r?a(e,7,.3):a(e,-2,.54)} />
  </g>`}function k(t,e){return d`<svg class="t-pawn-icon" viewBox="-54 -52 108 108" aria-hidden="true">${Z(t,e)}</svg>`}function P(t,e="done"){let[s,n]=[0,1].map(o=>Math.max(...t.map(r=>r[o]))+1);return d`<svg class="t-shape" data-stand=${e} viewBox="0 0 ${n} ${s}" aria-hidden="true"
    style="--t-wide: ${n}; --t-high: ${s}">
    ${t.map(([o,r])=>$`<circle cx=${r+.5} cy=${o+.5} r=".4" />`)}</svg>`}function N(t){let[e,s]=t==="JK"?["","joker"]:[t.slice(0,-1),t.slice(-1)];return{rank:e,suit:s,ink:s==="joker"?"joker":"HD".includes(s)?"red":"black"}}function I(t,e){let{rank:s,suit:n}=N(e);return s?t.say("card_name",{rank:t.frame.words[`rank_${s}`]??s,suit:t.say(`suit_${n}`)}):t.say("joker")}function Ot(t,e,s=I(t,e)){let{rank:n,suit:o,ink:r}=N(e);return d`<span class="t-small-card" data-ink=${r} role="img" aria-label=${s} title=${s}
    >${n}${q(t,o)}</span>`}var ie=[2e3,1e3,500,200,50];function ce(t){let{scene:e,ui:s}=t,n=s.playing&&e.botToMove?`${e.revision}/${s.speed}`:"";t.schedule("bots",n,ie[s.speed-1],()=>t.send({type:"bots"}))}function le(t){let{ui:e,scene:s}=t,n=()=>t.send({type:"bots"});return s.botsOnly?d`<div class="t-row">
    ${m(t,e.playing?"pause":"play",()=>t.update({playing:!e.playing}),{main:!0})}
    ${m(t,"step",n,{enabled:!e.playing})}
    ${_t(t,e.speed,ie.length,o=>t.update({speed:o}))}
  </div>`:m(t,"play",n,{main:!0,text:t.say("let_bots_move")})}function ot(t,e){let s=n=>()=>queueMicrotask(()=>t.update({preview:n}));return{on:s(e),off:s([])}}function ts(t,e,s){let n=e.map(p=>({name:p,...H(t.frame,p)})),[o,r]=[n.map(({x:p})=>p),n.map(({y:p})=>p)],[a,c]=[Math.min(...o)-38,Math.min(...r)-38],i=s.flatMap(p=>p.squares);return d`<svg viewBox="${a} ${c} ${Math.max(...o)+38-a} ${Math.max(...r)+38-c}" aria-hidden="true">
    ${n.map(({name:p,x:h,y:u})=>$`<circle cx=${h} cy=${u} r="20" ?data-taken=${i.includes(p)} />`)}
    ${s.map(({outline:p})=>$`<path d=${p} />`)}</svg>`}function pe(t,{options:e,side:s,more:n}){let o=[...new Set(e.flat().flatMap(r=>r.squares))];return d`<div class="t-choice" role="group" aria-label=${t.say("choose_crowning")} data-color=${s}>
    <div class="t-heading"><strong>${t.say("choose_crowning")}</strong>
      ${m(t,"cancel",()=>t.send({type:"undo"}))}</div>
    <div class="t-options">${e.map((r,a)=>{let{on:c,off:i}=ot(t,r.map(p=>p.outline));return d`<button type="button" class="t-button" data-choice=${a} @pointerenter=${c} @focus=${c}
        @pointerleave=${i} @click=${b(()=>t.send({type:"choose",option:a}))}>
        ${ts(t,o,r)}<span>${r.map(p=>p.squares.join(" ")).join(" + ")}</span>
      </button>`})}</div>
    ${n?d`<p class="t-help">${t.say("more_crownings")}</p>`:l}
  </div>`}function Pt(t,e,s){let{hand:n,choice:o,panel:r}=t.scene,a=n?.cards[e];if(!a||!n.playable||o||r==="editor")return;if(t.ui.picked===e){t.update({picked:null,note:null});return}let c=a.dead?"dead_card":a.targets.length>2?"pick_any_square":"pick_square",i=t.say(c,{card:I(t,a.card),squares:a.targets.join(` ${t.say("or")} `)}),p=s?a.targets[0]??null:null;t.update({picked:e,picking:!1,hover:p,note:{text:i,tone:a.dead?"warning":"plain"}}),s&&a.swap?t.focus(`[data-swap="${a.card}"]`):s&&a.targets.length&&t.focus(`[data-square="${a.targets[0]}"]`)}function de({scene:t}){return!!(!t.botToMove&&(t.hand||t.curtain&&t.showHands!=="private"))}function Nt(t){if(!de(t)||t.scene.autoCall)return;let e=!t.ui.called;t.update({called:e,note:e?{text:t.say("called"),tone:"good"}:null})}function es(t,e,{card:s,dead:n,swap:o},r){let{rank:a,suit:c,ink:i}=N(s),p=I(t,s);return d`<div class="t-slot">
    <button type="button" class="t-card" data-card=${s} data-ink=${i} ?data-dead=${n}
      ?data-hinted=${t.scene.hint?.card===s} aria-pressed=${t.ui.picked===r}
      aria-disabled=${e.playable?l:"true"} aria-label=${n?`${p}, ${t.say("dead")}`:p}
      @click=${h=>h.detail>1||Pt(t,r,h.detail===0)}>
      <span class="t-rank">${a||t.say("joker")}</span>${q(t,c)}
      ${n?d`<span class="t-dead">${t.say("dead")}</span>`:l}
    </button>
    ${o?d`<button type="button" class="t-button t-swap" data-action="swap" data-swap=${s}
            aria-label=${t.say("swap_card",{card:p})}
            @click=${b(()=>t.send({type:"move",move:`swap ${s}`}))}>${t.say("swap")}</button>`:l}
  </div>`}function ss(t,e){let{scene:s}=t,n=t.say("hand_of",{name:s.seats?.[e.seat].name??""}),o=s.mode==="game"&&(s.projector||s.showHands==="private");return d`
    ${s.freePlay?d`<p class="t-help">${t.say("free_play")}</p>`:d`<div class="t-hand-title"><span>${n}</span>
            ${o?m(t,"hide_hand",()=>t.send({type:"curtain",closed:!0})):l}</div>
          <div class="t-hand" role="group" aria-label=${n} data-color=${s.seats?.[e.seat].side??""}>
            ${e.cards.map((r,a)=>es(t,e,r,a))}</div>`}
    ${e.forced.map(r=>m(t,r==="pass"?"pass":"swap",b(()=>t.send({type:"move",move:r})),{main:!0}))}`}function ns(t,e){let s=b(()=>t.send({type:"curtain",closed:!1}));return d`<div class="t-hand t-curtain">
    ${Array.from({length:5},()=>d`<div class="t-card" data-back></div>`)}
    ${e?m(t,"show_hand",s,{main:!0,text:t.say("show_hand_of",{name:e})}):l}
  </div>`}function os(t){return d`<button type="button" class="t-call" data-action="touche" title=${t.say("call_help")}
    aria-pressed=${t.ui.called} aria-disabled=${de(t)?l:"true"} aria-keyshortcuts="T"
    @click=${b(()=>Nt(t))}>
    <strong>${t.say("call")}</strong><small>${t.say(t.ui.called?"called":"call_help")}</small></button>`}function rs(t,{winner:e,text:s}){return d`<div class="t-result" data-color=${e??l}>
    ${e?k(t,e):l}<strong>${s}</strong>
    ${t.scene.mode==="game"?d`<div class="t-row">
            ${m(t,"next_round",b(()=>t.send({type:"next_round"})),{main:!0})}
            ${as(t)}</div>`:l}
  </div>`}function as(t){let e=t.scene.nextLevel;return e?m(t,"next_level",b(()=>t.send({type:"next_round",level:e}))):l}function ue(t){let{scene:e}=t;if(e.result)return rs(t,e.result);if(e.choice)return pe(t,e.choice);let s=e.mode!=="replay"&&!e.autoCall&&!e.botsOnly&&!e.botToMove,n=e.hand&&!e.freePlay&&s;return d`<div class="t-play">
    ${e.hand?ss(t,e.hand):e.freePlay?l:ns(t,e.curtain)}
    ${n?d`<p class="t-help">${t.say("how_to_move")}</p>`:l}
    ${s?os(t):l} ${e.botToMove?le(t):l}
  </div>`}function J({scene:t,ui:e}){return!e.picking&&(t.mode==="pad"||t.panel==="editor"&&e.brush!=="crown")}function F({scene:t,ui:e}){let{hand:s}=t;return!s||t.choice||t.panel==="editor"||e.picking?[]:t.freePlay?s.captures:e.picked===null?s.direct:s.cards[e.picked].targets}function xt(t,e){let{scene:s,ui:n}=t;return!n.called&&!s.autoCall&&!!s.hand?.captures.includes(e)&&F(t).includes(e)}function It({frame:t,scene:e,ui:s},n){let o=e.mode==="pad"?"red":s.brush,r=yt[Number(e.pawns[t.squares.findIndex(({name:a})=>a===n)])];return o==="erase"||o===r?null:o}function bt(t,e){let{scene:s,ui:n}=t;if(!(s.mode==="replay"||s.choice)){if(n.picking)t.send({type:"select",square:e});else if(J(t))t.send({type:"paint",side:It(t,e),squares:[e]});else if(s.panel==="editor")t.update({crownAt:e});else if(!s.replying){let o=n.picked===null?null:s.hand?.cards[n.picked].card;t.send({type:"move",square:e,card:o,call:n.called})}}}async function is(t,e){let s=e.files?.[0];s&&(B(t),s.size>t.frame.largestFile?t.update({note:{text:t.say("file_too_large"),tone:"error"}}):t.send({type:"open",name:s.name},[await s.arrayBuffer()]))}function he(t){let{scene:e,frame:s}=t,n=(c,i,p)=>m(t,c,()=>{B(t),i()},{pressed:p}),o=c=>n(c,()=>t.setOption("panel",e.panel===c?null:c),e.panel===c),r=()=>t.root.querySelector("[type=file]")?.click(),a=e.mode==="game";return d`<div class="t-menu">
    ${a?d`${m(t,"new_game",()=>rt(t,"new"))}
          ${n("save",()=>t.send({type:"save"}))} ${m(t,"open",r)}
          <input type="file" accept=".json,application/json" hidden
            @change=${c=>is(t,c.target)}>
          ${n("export",()=>t.send({type:"export"}))}
          <hr>${["moves","editor","analysis"].map(o)}
          ${n("threats",()=>t.setOption("threats",!e.threats),!!e.threats)}<hr>`:l}
    ${e.mode==="puzzle"?l:n("pick_squares",()=>t.update({picking:!t.ui.picking}),t.ui.picking)}
    ${e.drawings?.length?n("clear_drawings",()=>t.send({type:"clear_drawings"})):l}
    ${n("projector",()=>t.projector.toggle(),!!e.projector)}
    ${S(t.say("language"),"language",s.language,Object.entries(s.languages),c=>t.setOption("language",c))}
  </div>`}function Dt(t){return{level:String(t.level??""),showHands:t.showHands??"turn",autoCall:!!t.autoCall,freePlay:!!t.freePlay,seats:(t.seats??[]).map(({given:e,bot:s})=>({name:e,bot:s}))}}function at(t,e,s){t.update({draft:{...e,...s}})}function Ut(t,e,s){return s.map(n=>[n,t.say(e+n)])}function cs(t,e,s){let n=e.seats[s],o=t.say("seat_n",{n:s+1}),r=c=>at(t,e,{seats:e.seats.with(s,{...n,...c})}),a=[...t.scene.bots??[],...t.scene.seats?.[s]?.bot==="custom"?["custom"]:[]];return d`<div class="t-row">
    ${k(t,t.frame.seating[e.seats.length][s])}
    <input type="text" name="name${s}" maxlength="40" aria-label="${o}: ${t.say("name")}"
      placeholder=${t.say("name")} .value=${Y(n.name)}
      @input=${c=>r({name:c.target.value})}>
    ${S(`${o}: ${t.say("played_by")}`,`bot${s}`,n.bot,[["",t.say("person")],...Ut(t,"bot_",a)],c=>r({bot:c}),!0)}
  </div>`}function me(t){let{frame:e,scene:s}=t,n=t.ui.draft??Dt(s),o=Object.keys(e.seating).map(p=>[p,p]),r=Ut(t,"level_",e.levels);s.level===null&&r.unshift(["",t.say("own_goal")]);let a=p=>at(t,n,{seats:Array.from({length:Number(p)},(h,u)=>n.seats[u]??{name:"",bot:""})}),c=(p,h)=>d`<label class="t-field"><input type="checkbox" name=${p} .checked=${n[p]}
    @change=${()=>at(t,n,{[p]:!n[p]})}><span>${t.say(h)}</span></label>`,i=()=>{B(t),t.focus(),t.send({type:"new_game",...n,level:n.level||null})};return d`<div class="t-form">
    <div class="t-row">
      ${S(t.say("players"),"players",String(n.seats.length),o,a)}
      ${S(t.say("level"),"level",n.level,r,p=>at(t,n,{level:p}))}
    </div>
    ${n.seats.map((p,h)=>cs(t,n,h))}
    ${S(t.say("hands"),"hands",n.showHands,Ut(t,"hands_",["turn","all","private"]),p=>at(t,n,{showHands:p}))}
    <div class="t-row">${c("autoCall","auto_call")} ${c("freePlay","free_play_option")}</div>
    <p class="t-help">${t.say("replaces_game")}</p>
    ${m(t,"start",i,{main:!0})}
  </div>`}function $e(t,e){return d`<div class="t-gallery" data-color="red">${t.map(({name:s,orientations:n})=>d`<div>
      <span class="t-row t-shapes">${e(n).map(o=>P(o))}</span>${s}</div>`)}</div>`}function ls(t,e){let s=t.scene.ownShapes;return s?.length?[t.say("own_goal_rule"),$e(s,n=>n)]:[e,$e(t.frame.shapes,n=>n.filter((o,r)=>r===0||r===n.length/2))]}function fe(t){return d`<div class="t-rules">${t.frame.rules.map(({title:e,text:s,shapes:n})=>d`<strong>${e}</strong><div>${n?ls(t,s):s}</div>`)}</div>`}var ge={menu:{title:"menu",content:he},rules:{title:"rules",content:fe},new:{title:"new_game",content:me}};function rt(t,e){t.update({dialog:e,draft:e==="new"?Dt(t.scene):null}),t.focus()}function B(t){let e=t.ui.dialog==="rules"?"rules":"menu";t.update({dialog:null}),t.focus(`[data-action="${e}"]`)}function ye(t){let e=t.ui.dialog;if(!e)return l;let s=t.say(ge[e].title);return d`<div class="t-backdrop" data-dialog=${e} @click=${o=>o.target===o.currentTarget&&o.detail<=1&&B(t)}>
    <div class="t-dialog" role="dialog" aria-label=${s} tabindex="0">
      <div class="t-heading"><strong>${s}</strong>${m(t,"close",()=>B(t),{icon:!0})}</div>
      ${ge[e].content(t)}
    </div>
  </div>`}var _e={ArrowUp:[-1,0],ArrowDown:[1,0],ArrowLeft:[0,-1],ArrowRight:[0,1]},xe={ArrowLeft:"back",ArrowUp:"back",ArrowRight:"forward",ArrowDown:"forward",Home:"first",End:"last"};function be(t,e){let s=e.target,n=s.matches("input, textarea, select"),o=e.ctrlKey||e.metaKey||e.altKey,r=e.key==="Enter"&&e.shiftKey;(n?o&&e.key==="s":o||r)||(e.stopPropagation(),e.key==="Escape"?ps(t):!n&&!t.ui.dialog&&ds(t,e,s)&&e.preventDefault())}function ps(t){let{ui:e,scene:s}=t;e.dialog?B(t):s.choice?t.send({type:"undo"}):e.picked!==null||e.called||e.picking?t.update({picked:null,called:!1,picking:!1,note:null}):s.projector&&t.projector.toggle()}function ds(t,e,s){let{key:n}=e,o=s.dataset.square;if(n in xe&&(s.closest(".t-moves")||t.scene.mode==="replay"))t.send({type:"go",to:xe[n]});else if(n in _e)o?hs(t,o,_e[n]):t.focus();else{if(e.repeat)return n!=="Tab";if(o&&(n==="Enter"||n===" "))bt(t,o);else if(/^[1-5]$/.test(n))Pt(t,Number(n)-1,!0);else return us(t,n.toLowerCase(),o)}return!0}function us(t,e,s){if(e==="t")Nt(t);else if(e==="u"&&t.scene.canUndo)t.send({type:"undo"});else if(e==="r"&&t.scene.canRedo)t.send({type:"redo"});else if(e==="s"&&s)t.send({type:"select",square:s});else if(e==="m"&&s)t.send({type:"draw",squares:[s]});else return!1;return!0}function hs(t,e,[s,n]){let{squares:o}=t.frame,r=o.findIndex(h=>h.name===e),{row:a,column:c}=o[r],p=(s+n>0?o.slice(r+1):o.slice(0,r).reverse()).find(h=>s?h.column===c:h.row===a);p&&t.focus(`[data-square="${p.name}"]`)}function Ae({scene:t}){return t.comment?d`<p class="t-comment" tabindex="0">${t.comment}</p>`:l}function ke({scene:{overlay:t}}){return t?d`<div class="t-note t-legend">
    ${t.label?d`<strong>${t.label}</strong>`:l}
    <span>${t.low}</span>
    <span class="t-scale" style="background: linear-gradient(90deg, ${t.scale.join(", ")})"></span>
    <span>${t.high}</span>
  </div>`:l}function Me({scene:{watch:t}}){return t?d`<div class="t-note t-watch" data-watch aria-live="polite" data-tone=${t.failed?"error":"plain"}>
    <code>${t.name}(mask)</code><span>${t.text}</span>
  </div>`:l}var ms={},V=j(class extends M{constructor(){super(...arguments),this.ot=ms}render(t,e){return e()}update(t,[e,s]){if(Array.isArray(e)){if(Array.isArray(this.ot)&&this.ot.length===e.length&&e.every((n,o)=>n===this.ot[o]))return x}else if(this.ot===e)return x;return this.ot=Array.isArray(e)?Array.from(e):e,this.render(e,s)}});function $s(t,e,s){let{scene:n}=t,o=s===n.turn&&!n.result,r=t.say("pile_n",{n:e.pile}),a=e.bot&&t.say(`bot_${e.bot}`);return d`<div class="t-seat" data-seat=${s} aria-current=${o?"true":l}>
    ${k(t,e.side)}
    <span class="t-name" title=${e.name}>${e.name}${a?d` <small>${a}</small>`:l}</span>
    ${o?d`<span class="t-to-move">${t.say("to_move")}</span>`:l}
    ${n.freePlay?l:d`<span class="t-pile" role="img" aria-label=${r} title=${r}>${e.pile}</span>${fs(t,e)}`}
  </div>
  ${e.cards&&s!==n.hand?.seat?d`<div class="t-open-hand" role="group" aria-label=${t.say("hand_of",{name:e.name})}>
          ${e.cards.map(c=>Ot(t,c))}</div>`:l}`}function fs(t,{discard:e}){return e?Ot(t,e,t.say("top_discard",{card:I(t,e)})):d`<span class="t-small-card" data-empty role="img" aria-label=${t.say("no_discard")}></span>`}function gs({frame:t,scene:e},{shape:s,stand:n,times:o}){let[r]=(e.ownShapes?.[s]??t.shapes[s]).orientations;return d`<span>${V([r,n],()=>P(r,n))}${o>1?`\xD7${o}`:""}</span>`}function ys(t,{slots:e,done:s,goal:n,score:o}){let a=[...new Set(e.filter(i=>i.stand==="wanted").map(i=>i.name))].join(` ${t.say("or")} `),c=a?t.say("goal_progress",{done:s,goal:n,shapes:a}):t.say("goal_reached");return d`<div class="t-progress">
    <span class="t-goal" role="img" aria-label=${c} title=${c} ?data-many=${e.length>5}>
      ${e.map(i=>gs(t,i))}<b>${s}/${n}</b></span>
    <span class="t-score" title=${t.say("rounds_won")}>${t.say("score_n",{n:o})}</span>
  </div>`}function Se(t){let{sides:e=[],seats:s=[],turn:n=0,result:o}=t.scene,r=o?o.winner:s[n].side;return d`<div class="t-sides" ?data-crowded=${s.length>2}>${e.map(a=>d`<div class="t-side" data-color=${a.side} ?data-active=${a.side===r}>
      ${s.map((c,i)=>c.side===a.side?$s(t,c,i):l)}
      ${ys(t,a)}
    </div>`)}</div>`}function _s(t){let{scene:e}=t;return[m(t,"undo",()=>t.send({type:"undo"}),{icon:!0,enabled:!!(e.canUndo||e.choice)}),m(t,"redo",()=>t.send({type:"redo"}),{icon:!0,enabled:!!e.canRedo}),m(t,"hint",()=>t.send({type:"hint"}),{enabled:!!e.hand?.playable})]}function Te(t){let{scene:e}=t,s=e.round&&e.round>1?t.say("round_n",{n:e.round}):"";return d`<div class="t-toolbar">
    <div class="t-title"><strong>Touché</strong><span>${[e.title,s].filter(Boolean).join(" \xB7 ")}</span></div>
    ${e.mode==="game"?_s(t):l}
    ${e.mode==="pad"?m(t,"clear",()=>t.send({type:"clear"})):m(t,"rules",()=>rt(t,"rules"))}
    ${e.projector?m(t,"leave_projector",()=>t.projector.toggle(),{icon:!0}):l}
    ${e.mode!=="replay"?m(t,"menu",()=>rt(t,"menu"),{icon:!0}):e.projector?l:m(t,"projector",()=>t.projector.toggle())}
  </div>`}var X=j(class extends M{constructor(){super(...arguments),this.key=l}render(t,e){return this.key=t,e}update(t,[e,s]){return e!==this.key&&(W(t),this.key=e),s}});var Ce=(t,e,s)=>{let n=new Map;for(let o=e;o<=s;o++)n.set(t[o],o);return n},Ee=j(class extends M{constructor(t){if(super(t),t.type!==E.CHILD)throw Error("repeat() can only be used in text expressions")}dt(t,e,s){let n;s===void 0?s=e:e!==void 0&&(n=e);let o=[],r=[],a=0;for(let c of t)o[a]=n?n(c,a):a,r[a]=s(c,a),a++;return{values:r,keys:o}}render(t,e,s){return this.dt(t,e,s).values}update(t,[e,s,n]){let o=ae(t),{values:r,keys:a}=this.dt(e,s,n);if(!Array.isArray(o))return this.ut=a,r;let c=this.ut??=[],i=[],p,h,u=0,f=o.length-1,g=0,_=r.length-1;for(;u<=f&&g<=_;)if(o[u]===null)u++;else if(o[f]===null)f--;else if(c[u]===a[g])i[g]=R(o[u],r[g]),u++,g++;else if(c[f]===a[_])i[_]=R(o[f],r[_]),f--,_--;else if(c[u]===a[_])i[_]=R(o[u],r[_]),G(t,i[_+1],o[u]),u++,_--;else if(c[f]===a[g])i[g]=R(o[f],r[g]),G(t,o[u],o[f]),f--,g++;else if(p===void 0&&(p=Ce(a,g,_),h=Ce(c,u,f)),p.has(c[u]))if(p.has(c[f])){let A=h.get(a[g]),Q=A!==void 0?o[A]:null;if(Q===null){let qt=G(t,o[u]);R(qt,r[g]),i[g]=qt}else i[g]=R(Q,r[g]),G(t,o[u],Q),o[A]=null;g++}else ft(o[f]),f--;else ft(o[u]),u++;for(;g<=_;){let A=G(t,i[_+1]);R(A,r[g]),i[g++]=A}for(;u<=f;){let A=o[u++];A!==null&&ft(A)}return this.ut=a,W(t,i),x}});var Be=[1500,900,500,300,150,70,25];function it({ui:t},e){let s=e.responses[t.scan.orientation],n=s.flat(),o=Math.min(t.scan.step,n.length-1),r=s[0]?.length||1;return{response:s,scores:n,step:o,width:r,row:Math.floor(o/r),column:o%r}}function w(t,e){t.update({scan:{...t.ui.scan,...e}})}function je(t){let{scan:e}=t.scene,{playing:s,speed:n,id:o,orientation:r}=t.ui.scan;if(!e||!s){t.schedule("scan","",0,()=>{});return}let{scores:a,step:c}=it(t,e),i=Be[n-1]*(a[c]===e.size?4:1);t.schedule("scan",[o,r,c,n].join(),i,()=>w(t,c+1<a.length?{step:c+1}:{playing:!1}))}function Re(t,e){let{scores:s,step:n,row:o,column:r}=it(t,e);if(!s.length)return l;let a=e.kernels[t.ui.scan.orientation],[c,i]=[0,1].map(p=>(Math.max(...a.map(h=>h[p]))+1)*60);return $`<g class="t-window" data-window="${o} ${r}" ?data-match=${s[n]===e.size}
    transform="translate(${r*60} ${o*60})">
    <rect class="t-casing" width=${i} height=${c} rx="9" /><rect class="t-line" width=${i} height=${c} rx="9" />
    ${a.map(([p,h])=>{let u=e.mask[o+p][r+h]==="1";return $`<g data-hit=${u} transform="translate(${h*60} ${p*60})">
        <rect x="4" y="4" width="52" height="52" rx="6" /><circle cx="43" cy="43" r="12" />
        <path d=${u?"m37 43 4 5 8-9":"m38 38 10 10m0-10-10 10"} /></g>`})}</g>`}function xs(t,e){let{response:s,scores:n,step:o,width:r}=it(t,e);return d`<svg class="t-response" viewBox="0 0 ${r*20} ${s.length*20}" role="img"
    aria-label=${t.say("response")}>${n.map((a,c)=>{let i=c<=o;return $`<g transform="translate(${c%r*20} ${Math.floor(c/r)*20})"
        data-score=${i?a:l} ?data-match=${i&&a===e.size} ?data-here=${c===o}
        style="--t-heat: ${Math.round(100*a/e.size)}%" @click=${()=>w(t,{step:c,playing:!1})}>
        <rect x="1" y="1" width="18" height="18" rx="3" /><text x="10" y="15">${i?a:""}</text></g>`})}</svg>`}function bs(t,e){let{scores:s,step:n}=it(t,e),{playing:o,speed:r}=t.ui.scan,a=n>=s.length-1,c=s.indexOf(e.size,n+1),i=h=>()=>w(t,{step:h,playing:!1}),p=()=>w(t,{playing:!o,step:a?0:n});return d`<div class="t-row">
      ${m(t,"back",i(n-1),{icon:!0,enabled:n>0})}
      ${m(t,o?"pause":"play",p,{icon:!0,main:!0})}
      ${m(t,"forward",i(n+1),{icon:!0,enabled:!a})}
      ${m(t,"next_match",i(c),{enabled:c>=0})}
      ${_t(t,r,Be.length,h=>w(t,{speed:h}))}
    </div>`}function He(t,e){let{scores:s,step:n,row:o,column:r}=it(t,e),a=s.slice(0,n+1).filter(h=>h===e.size).length,c=e.kernels.map((h,u)=>d`<button type="button" class="t-button" data-orientation=${u}
      aria-pressed=${u===t.ui.scan.orientation} aria-label=${t.say("orientation_n",{n:u})}
      title=${t.say("orientation_n",{n:u})}
      @click=${()=>w(t,{orientation:u,step:0})}>${P(h)}</button>`),i=d`<div class="t-row t-kernels" role="group" aria-label=${t.say("kernel")}>${c}</div>
    ${s.length?d`${bs(t,e)}
          <p class="t-tally" aria-live=${t.ui.scan.playing?"off":"polite"}>
            <strong>${t.say("window_score",{row:o,column:r,score:s[n],size:e.size})}</strong>
            ${s[n]===e.size?d`<mark>${t.say("match")}</mark>`:l}
            <span>${t.say("matches_so_far",{n:a})}</span></p>
          ${xs(t,e)}`:d`<p class="t-help">${t.say("no_fit")}</p>`}`,p=()=>t.send({type:"close_scan"});return O(t,"scanner",`${t.say("scanner")}: ${e.name}`,i,{close:p})}var Oe="m-5.5 0a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0",As="m-26 4v-11h10m32 0h10v11m0 11v11h-10m-32 0h-10v-11";function ct(t){return $`<path class="t-casing" d=${t} /><path class="t-line" d=${t} />`}function Pe(t){let{scene:e,ui:s}=t,n=({side:o,squares:r,outline:a,bridges:c})=>$`<g class="t-figure" data-figure=${r.join(" ")} data-color=${o}>
      <path class="t-bridges" d=${c} />${ct(a)}</g>`;return $`
    ${ks(t)}
    ${Ee(e.figures,({side:o,outline:r})=>o+r,n)}
    ${e.threats?.map(({side:o,square:r,outline:a})=>$`<g class="t-threat" data-threat=${r} data-color=${o}>
        ${ct(a)}${Ms(t,o,r)}</g>`)}
    <g data-layer="marks">${e.marks?.map(o=>Ss(o))}${e.marks?.map(o=>Ts(t,o))}</g>
    ${e.hint?Cs(t,e.hint):l}
    ${s.preview.map(o=>$`<g class="t-preview">${ct(o)}</g>`)}
    ${e.scan?Re(t,e.scan):l}
    <g data-layer="drawings">${[...e.drawings??[],...s.arrow?[s.arrow]:[]].map(o=>Es(t,o))}</g>
    ${X(e.revision,Bs(t))}
    ${s.hover&&xt(t,s.hover)?Ne(t,s.hover,t.say("call_first"),-44,"t-warning"):l}`}function ks(t){let{frame:e,scene:s}=t,[n,o]=["",""];for(let r of new Set(F(t))){let{x:a,y:c}=H(e,r),i=s.overlay?.cells[r]?.[1];s.hand?.captures.includes(r)?o+=`M${a} ${c}${As}`:n+=i?`M${a+3} ${c-17}${Oe}`:`M${a+20} ${c+20}${Oe}`}return $`<path class="t-dots" d=${n} /><path class="t-sights" d=${o} />`}function Ms(t,e,s){let{x:n,y:o}=H(t.frame,s),[r,a]={red:[-18,17],blue:[18,17]}[e]??[18,-17];return Z(t,e,{x:n+r,y:o+a,scale:.24})}function Ss({squares:t,outline:e,color:s}){return $`<g class="t-mark" data-mark=${t.join(" ")} style="color: ${s}">${ct(e)}</g>`}function Ts(t,{squares:e,label:s}){if(!s)return l;let[n,o]=[...s].length<=2?[21,21]:[0,34];return $`<g transform="translate(${n} 0)">${Ne(t,e[e.length-1],s,o,"")}</g>`}function Ne(t,e,s,n,o){let{x:r,y:a}=H(t.frame,e),c=14+12*[...s].length,i=Math.max(c/2-24,Math.min(r,t.frame.columns.length*60+24-c/2));return $`<g class="t-tag ${o}" transform="translate(${i} ${a+n})">
    <rect x=${-c/2} y="-13" width=${c} height="26" rx="13" /><text y="7">${s}</text></g>`}function Cs(t,{square:e,outline:s}){return $`<g class="t-hint" data-hint=${e??""}><path class="t-line" d=${s} />
    ${e?$`<circle transform=${Rt(t.frame,e)} r="35" />`:l}</g>`}function Es(t,e){let[s,n]=e.map(a=>H(t.frame,a));if(!n)return $`<circle class="t-drawing" data-drawing=${e[0]} cx=${s.x} cy=${s.y} r="26" />`;let o=Math.hypot(n.x-s.x,n.y-s.y),r=Math.atan2(n.y-s.y,n.x-s.x)*180/Math.PI;return $`<path class="t-arrow" data-drawing=${e.join(" ")} transform="translate(${s.x} ${s.y}) rotate(${r})"
    d="M8-6H${o-28}V-17L${o} 0L${o-28} 17V6H8Z" />`}function Bs(t){let{last:e,choice:s}=t.scene;if(!e||s)return l;let n=Rt(t.frame,e.square);return e.forgot?$`<g class="t-forgot" transform=${n}>${ct("M-13-5L13 21M13-5L-13 21")}</g>`:e.captured?$`<g transform="${n} translate(0 8) scale(.375)"><g class="t-thrown">${Z(t,e.captured)}</g></g>`:l}var Ie=2,zt=new WeakMap;function At(t){return t.target.closest("[data-square]")?.getAttribute("data-square")??null}function Lt(t){let e=t.currentTarget.querySelector("svg");return new DOMPoint(t.clientX,t.clientY).matrixTransform(e?.getScreenCTM()?.inverse())}function js(t,e){let{stroke:s}=t.ui,n=zt.get(t)??e;if(zt.set(t,e),!s)return;let o=Math.ceil(Math.hypot(e.x-n.x,e.y-n.y)/6),r=new Set(s.squares);for(let a=1;a<=o;a++){let c={x:n.x+(e.x-n.x)*a/o,y:n.y+(e.y-n.y)*a/o},p=Math.hypot(c.x%60-60/2,c.y%60-60/2)<60/2&&Ht(t.frame,c);p&&r.add(p)}r.size>s.squares.length&&t.update({stroke:{...s,squares:[...r]}})}function Ue(t,e){let{ui:s}=t;if(e===s.pointerAt)return;let n=F(t).some(o=>[e,s.pointerAt,s.hover].includes(o));s.pointerAt=s.hover=e,n&&t.draw()}function De(t){let{ui:e}=t;return{click(s){let n=At(s);n&&(s.shiftKey?t.send({type:"select",square:n}):(J(t)?s.detail===0:e.picking||s.detail<=1)&&bt(t,n))},down(s){let n=At(s);if(!(!n||!s.isPrimary)&&((s.shiftKey||s.button===Ie)&&(s.preventDefault(),t.focus(`[data-square="${n}"]`)),!s.shiftKey)){if(s.button===Ie&&t.scene.drawings)t.update({arrow:[n]});else if(s.button===0&&J(t))zt.set(t,Lt(s)),t.update({stroke:{side:It(t,n),squares:[n]}});else return;s.currentTarget.setPointerCapture(s.pointerId)}},move(s){if(e.stroke&&!e.stroke.sent)js(t,Lt(s));else if(e.arrow){let[n]=e.arrow,o=Ht(t.frame,Lt(s));o&&o!==e.arrow.at(-1)&&t.update({arrow:o===n?[n]:[n,o]})}else Ue(t,At(s))},up(){e.arrow?(t.send({type:"draw",squares:e.arrow}),t.update({arrow:null})):e.stroke&&!e.stroke.sent&&(e.stroke.sent=!0,t.send({type:"paint",side:e.stroke.side,squares:e.stroke.squares}))},cancel:()=>t.update({stroke:null,arrow:null}),leave:()=>Ue(t,null),focus(s){e.cursor=At(s),t.root.querySelector('[data-square][tabindex="0"]')?.setAttribute("tabindex","-1"),s.target.setAttribute("tabindex","0"),s.target.matches(":focus-visible")&&queueMicrotask(()=>t.update({hover:e.cursor}))},contextMenu(s){s.preventDefault(),s.stopPropagation()}}}function Le(t){let{frame:e,scene:s,ui:n}=t,o=new Set(s.figures.flatMap(p=>p.squares)),r=new Set(F(t)),a=new Map(s.marks?.flatMap(p=>p.squares.map(h=>[h,p.label||" "]))),c=e.squares.some(p=>p.name===n.cursor)?n.cursor:e.squares[0].name,i=[];return e.squares.forEach((p,h)=>{let{name:u}=p,f=yt[Number(s.pawns[h])];n.stroke?.squares.includes(u)&&(f=n.stroke.side??""),s.choice?.square===u&&(f=s.choice.side);let g=s.hand?.captures.includes(u)?"capture":s.hand?.claims.includes(u)?"claim":"place",[_,A]=s.overlay?.cells[u]??["",""],Q={side:f,crowned:!!f&&o.has(u),last:(s.choice??s.last)?.square===u,target:r.has(u)?g:"",lit:r.has(u)&&n.picked!==null,pointed:r.has(u)&&n.pointerAt===u,selected:!!s.selected?.includes(u),cursor:u===c,fill:_,number:A,marked:a.get(u)??""};i[p.row]??=[],i[p.row].push(V([e,...Object.values(Q)],()=>Rs(t,p,Q)))}),i.filter(Boolean)}function Rs(t,e,s){let{side:n,target:o,number:r}=s,a=!!(n||r),c=s.last||s.lit||s.pointed||s.selected||s.cursor,i={x:e.column*60,y:e.row*60};return $`<g class="t-square" role="gridcell" tabindex=${Y(s.cursor?0:-1)}
    aria-label=${Ns(t,e,s)} aria-selected=${s.selected}
    data-square=${e.name} data-side=${n||l} data-color=${n||l} ?data-crowned=${s.crowned} ?data-last=${s.last}
    data-target=${o||l} data-lit=${s.lit?o:l} data-pointed=${s.pointed?o:l}
    ?data-joker=${e.card==="JK"}>
    <rect class="t-tile" x=${i.x} y=${i.y} width=${60} height=${60} rx="8"
      style=${s.fill&&!s.crowned?`fill: ${s.fill}`:l} />
    ${V([t.frame,a],()=>e.card?Os(t,i,e.card,a):l)}
    ${n?X(n,Hs(t,i,e,s)):l}
    ${r&&!(n&&r==="0")?Ps(i,e,s):l}
    ${c?$`<rect class="t-ring" x=${i.x+3} y=${i.y+3} width="54" height="54" rx="6" />`:l}
  </g>`}function Hs(t,{x:e,y:s},n,o){let[r,a]=n.card?[38.5,.375]:[29.5,.48];return Z(t,o.side,{x:e+30,y:s+r,scale:a,crowned:o.crowned})}function Os(t,{x:e,y:s},n,o){let{rank:r,suit:a,ink:c}=N(n),[i,p,h]=o?[47.5,12,.155]:r?[30,43,.23]:[30,31,.4];return $`<g class="t-face" data-ink=${c} ?data-small=${o}>
    <text x=${e+(o?5:30)} y=${s+(o?19:28)}>${r}</text>
    <path d=${gt(t.frame.paths[a],{x:e+i,y:s+p},h)} />
  </g>`}function Ps({x:t,y:e},{card:s},{side:n,number:o}){let r=n?56:s?48:38;return $`<text class="t-number" ?data-long=${o.length>4} x=${t+30} y=${e+r}>${o}</text>`}function Ns(t,{name:e,card:s},n){let o=s?t.say("pawn_of",{side:t.say(n.side)}):t.say("pawn");return[e,s==="JK"?t.say("joker_square"):s&&I(t,s),n.side?o:t.say("empty"),n.crowned&&t.say("crowned"),n.last&&t.say("last_move"),n.target&&t.say(n.target==="capture"?"capturable":"playable"),n.marked&&`${t.say("marked")} ${n.marked}`.trim(),n.number].filter(Boolean).join(", ")}function Is({columns:t,rows:e,squares:s}){let n=!s[0].card,[o,r]=[t.length*60,e*60];return $`<rect class="t-felt" x=${-28} y=${-28} width=${o+56} height=${r+56} rx="22" />
    ${t.map((a,c)=>{let i=(c+.5)*60;return $`<text class="t-rim" x=${i} y="-8">${a}</text>
        <text class="t-rim" ?data-index=${n} x=${i} y=${r+20}>${n?c:a}</text>`})}
    ${Array.from({length:e},(a,c)=>{let i=(c+.5)*60+7;return $`<text class="t-rim" x="-14" y=${i}>${c+1}</text>
        <text class="t-rim" ?data-index=${n} x=${o+14} y=${i}>${n?c:c+1}</text>`})}`}function ze(t){let{frame:e,ui:s}=t,n=De(t),o=[-28,-28,e.columns.length*60+56,e.rows*60+56].join(" "),r=Le(t).map(a=>d`<svg viewBox=${o} role="row">${a}</svg>`);return d`<div class="t-sheets" data-jp-suppress-context-menu
    data-tool=${J(t)?"paint":s.picking?"pick":l}
    @click=${n.click} @pointerdown=${n.down} @pointermove=${n.move} @pointerup=${n.up}
    @pointercancel=${n.cancel} @pointerleave=${n.leave} @contextmenu=${n.contextMenu}>
    <svg viewBox=${o} aria-hidden="true">${V([e],()=>Is(e))}</svg>
    <div role="grid" aria-multiselectable="true" aria-label=${t.say(e.squares[0].card?"board":"pad")}
      @focusin=${n.focus}>${r}</div>
    <svg class="t-layers" viewBox=${o} aria-hidden="true">${Pe(t)}</svg>
  </div>`}function ve(t){let e=t.scene.analysis?.map(({move:n,text:o,outline:r,chance:a})=>{let{on:c,off:i}=ot(t,[r]),p=Math.round(100*a);return d`<button type="button" class="t-chance" data-move=${n} @pointerenter=${c} @focus=${c}
      @pointerleave=${i} @click=${b(()=>t.send({type:"move",move:n}))}>
      <span>${o}</span><span class="t-bar"><span style="width: ${p}%"></span></span><span>${p}%</span>
    </button>`}),s=d`<p class="t-help">${t.say(e?"win_chance":"no_analysis")}</p>
    <div class="t-list">${e}</div>`;return O(t,"analysis",t.say("analysis"),s)}var vt=40,Us={S:"\u2660",H:"\u2665",D:"\u2666",C:"\u2663"};function Ds(t){let e=[...(t.scene.sides??[]).map(({side:s})=>s),"erase","crown"];return d`<div class="t-row" role="group" aria-label=${t.say("brush")}>${e.map(s=>d`<button type="button" class="t-button" data-brush=${s} aria-pressed=${t.ui.brush===s}
      aria-label=${t.say(s)} @click=${()=>t.update({brush:s,crownAt:null,picking:!1})}>
      ${s==="erase"||s==="crown"?t.say(s):k(t,s)}</button>`)}</div>`}function Ls(t){let{crownAt:e}=t.ui,s=(t.scene.standing??[]).filter(({squares:n})=>!e||n.includes(e));return s.length?d`<div class="t-list">${s.slice(0,vt).map(({side:n,shape:o,squares:r,outline:a,crowned:c})=>{let{on:i,off:p}=ot(t,[a]);return d`<button type="button" class="t-step" data-placement=${r.join(" ")} aria-pressed=${c}
      @pointerenter=${i} @focus=${i} @pointerleave=${p} @click=${()=>t.send({type:"crown",side:n,squares:r})}>
      ${k(t,n)}${o} ${r.join(" ")}${c?q(t,"crown"):l}</button>`})}${s.length>vt?t.say("more_moves",{n:s.length-vt}):l}</div>`:d`<p class="t-help">${t.say("nothing_stands")}</p>`}function zs(t){let{scene:e,frame:s}=t;if(e.curtain)return m(t,"show_hand",()=>t.send({type:"curtain",closed:!1}));let n=e.hand?.cards.map(({card:r})=>r)??[],o=s.cards.map(r=>{let{rank:a,suit:c}=N(r);return[r,a?a+Us[c]:r]});return d`<div class="t-row t-hand-editor">${n.map((r,a)=>{let c=i=>t.send({type:"set_hand",cards:n.with(a,i)});return S(t.say("card_n",{n:a+1}),`card${a}`,r,o,c,!0)})}</div>`}function qe(t){let{scene:e,ui:s}=t,n=(e.seats??[]).map((r,a)=>[String(a),r.name]),o=d`${Ds(t)}
    <p class="t-help">${t.say(s.brush==="crown"?"crown_help":"editing")}</p>
    ${s.brush==="crown"?Ls(t):l}
    ${S(t.say("turn"),"turn",String(e.turn),n,r=>t.send({type:"set_turn",seat:Number(r)}))}
    ${zs(t)}
    ${m(t,"play_on",()=>t.setOption("panel",null),{main:!0})}`;return O(t,"editor",t.say("editor"),o)}function Ve(t){let e=t.root.querySelector(".t-list"),s=e?.querySelector("[aria-current]");if(!e||!s)return;let[n,o]=[e.getBoundingClientRect(),s.getBoundingClientRect()];(o.top<n.top||o.bottom+o.height>n.bottom)&&(e.scrollTop+=o.top-n.top-n.height/2)}function Fe(t,{id:e,number:s,text:n,side:o,crowns:r,variation:a}){let c=e===t.scene.moves?.current;return d`<button type="button" class="t-step" tabindex=${a?0:-1} data-node=${e} ?data-variation=${a}
    aria-current=${c?"step":l} @click=${()=>{t.focus(".t-list"),t.send({type:"go",to:e})}}>
    ${s?d`<small>${s}</small>`:l}${o?k(t,o):l}${n}
    ${r?q(t,"crown"):l}
    ${a?d`<span class="t-spoken">${t.say("variation")}</span>`:l}</button>`}function vs(t,{current:e,comment:s,rows:n}){let o=t.ui.deleting===e,r=b(()=>o?t.send({type:"delete",node:e}):t.update({deleting:e})),a=i=>t.send({type:"comment",node:e,text:i.target.value}),c=d`<textarea name="comment" rows="1" maxlength="10000" aria-label=${t.say("comment")}
    placeholder=${t.say("comment")} .value=${s} @change=${a}></textarea>`;return d`<div class="t-changes">
    ${X(e,c)}
    ${m(t,"promote",()=>t.send({type:"promote",node:e}),{icon:!0})}
    ${m(t,"delete",r,{icon:!o,main:o,enabled:e!==n[0].id,text:t.say(o?"really_delete":"delete")})}
  </div>`}function Qe(t){let{moves:e,mode:s}=t.scene;if(!e)return l;let[n,o]=[e.rows[0].id===e.current,e.rows.at(-1)?.id===e.current],a=Object.entries({first:n,back:n,forward:o,last:o}).map(([i,p])=>m(t,i,()=>t.send({type:"go",to:i}),{icon:!0,enabled:!p})),c=d`
    <div class="t-list" tabindex="0" role="group" aria-label=${t.say("moves")}>
      ${e.earlier?"\u2026":l}
      ${e.rows.map(i=>d`${Fe(t,i)}
          ${i.note?d`<em>${i.note}</em>`:l}
          ${i.others.length?d`<div class="t-others">${t.say("or")} ${i.others.map(p=>Fe(t,p))}</div>`:l}`)}
      ${e.later?"\u2026":l}
    </div>
    ${s==="game"?vs(t,e):l}`;return O(t,"moves",t.say("moves"),c,{tools:a,close:s==="game"?void 0:null})}function Ke(t,{number:e,count:s,difficulty:n,prompt:o,solved:r,found:a,shape:c}){let i=p=>b(()=>t.send({type:"puzzle",index:p}));return d`<div class="t-panel t-puzzle" ?data-solved=${r[e]}>
    <div class="t-heading"><strong>${t.say(s>1?"puzzle_n":"puzzle",{n:e+1,count:s})}</strong>
      <small>${t.say("difficulty_n",{n})} · ${t.say("solved_n",{n:r.filter(Boolean).length})}</small>
    </div>
    <p class="t-prompt">${o}</p>
    ${c?d`<div class="t-row t-shapes" data-color="red">${c.map(p=>P(p))}</div>`:l}
    ${a?d`<strong>${t.say("found_n",{n:a[0],count:a[1]})}</strong>`:l}
    <div class="t-row">
      ${s>1?m(t,"previous_puzzle",i(e-1),{enabled:e>0}):l}
      ${m(t,"again",i(e))}
      ${s>1?m(t,"next_puzzle",i(e+1),{enabled:e+1<s,main:r[e]}):l}
    </div>
  </div>`}var qs={moves:Qe,editor:qe,analysis:ve};function Fs(t){let{scene:e,ui:s}=t;return e.status.tone!=="error"&&s.hover&&xt(t,s.hover)?{text:t.say("warn_call"),tone:"warning"}:s.note??e.status}function Ge(t){let{scene:e,ui:s,frame:n}=t,{text:o,tone:r}=Fs(t),a=e.panel?qs[e.panel](t):l,c=56/60,i=!!(e.panel||e.scan),p=e.seats?.some(u=>u.cards)&&e.seats.length>2,h=!!(i||p||e.comment||e.overlay||e.watch||s.picking);return d`
    ${s.disconnected?d`<p class="t-banner" role="alert">${t.say("kernel_gone")}</p>`:l}
    <div class="t-page" ?data-panel=${i} ?data-tight=${h}
      ?data-wide=${n.columns.length>Math.max(14,1.5*n.rows)} ?inert=${!!s.dialog||s.disconnected}
      style="--t-aspect: ${(n.columns.length+c)/(n.rows+c)}; --t-rows: ${n.rows+c}">
      ${Te(t)}
      <div class="t-board">${ze(t)}</div>
      <div class="t-beside">
        <div class="t-table">
          ${e.puzzle?Ke(t,e.puzzle):l}
          ${e.sides&&!e.scan?Se(t):l}
          ${e.seats&&e.panel!=="editor"?ue(t):l}
          ${s.picking?Vs(t):l} ${Ae(t)} ${ke(t)} ${Me(t)}
        </div>
        ${i?d`<div class="t-panels">${e.scan?He(t,e.scan):l}${a}</div>`:l}
      </div>
      <p class="t-status" role="status" data-tone=${r}>${o}</p>
    </div>
    ${ye(t)}`}function Vs(t){return d`<div class="t-note">
    <span>${t.say("picking")}</span>${m(t,"done",()=>t.update({picking:!1}))}
  </div>`}var kt=class{constructor(e){this.view=e,this.tookScreen=!1,this.observer=new ResizeObserver(()=>this.follow()),this.observer.observe(e.root),this.onFullscreen=()=>{this.tookScreen&&!document.fullscreenElement&&e.setOption("projector",!1)},document.addEventListener("fullscreenchange",this.onFullscreen)}async toggle(){let e=!this.view.scene.projector;if(e&&!document.fullscreenElement)try{await document.documentElement.requestFullscreen(),this.tookScreen=!0}catch{}this.view.setOption("projector",e)}follow(){let{root:e,scene:s,ui:n}=this.view,o=!!s.projector&&!n.disconnected,r=e.hasAttribute("data-projector");e.toggleAttribute("data-projector",o),o&&e.isConnected&&e.showPopover&&!e.matches(":popover-open")?(e.popover="manual",e.showPopover(),this.view.hasFocus()||e.focus()):r&&!o&&(e.removeAttribute("popover"),this.giveScreenBack())}giveScreenBack(){let e=this.tookScreen;this.tookScreen=!1,e&&document.fullscreenElement&&document.exitFullscreen()}stop(){this.observer.disconnect(),document.removeEventListener("fullscreenchange",this.onFullscreen),this.giveScreenBack()}};var Qs={picked:null,note:null,hover:null,preview:[],deleting:null},Mt=class{constructor(e,s,n,o){this.id=`touche-${Math.random().toString(36).slice(2)}`,this.frame=s,this.scene=n,this.transport=o,this.ui={picked:null,called:!1,note:null,hover:null,pointerAt:null,cursor:null,dialog:null,draft:null,picking:!1,brush:"red",stroke:null,arrow:null,crownAt:null,preview:[],deleting:null,playing:!1,speed:2,scan:{id:-1,orientation:0,step:0,playing:!1,speed:4},disconnected:!1},this.timers=new Map,e.classList.add("touche-host"),this.root=e.appendChild(document.createElement("div")),this.root.className="touche",this.root.dataset.mode=n.mode,this.root.tabIndex=-1,this.root.addEventListener("keydown",r=>be(this,r));for(let[r,a]of Object.entries(s.colors))this.root.style.setProperty(`--t-${r}`,a);this.projector=new kt(this),this.show(s,n)}show(e,s){if(s.pawns.length!==e.squares.length)return;let{ui:n}=this,o=this.scene;s.revision!==o.revision&&Object.assign(n,Qs,{called:n.called&&!!s.pause}),s.sides?.length!==o.sides?.length&&(n.brush="red"),(s.panel!==o.panel||!s.hand)&&Object.assign(n,{picked:null,preview:[]}),s.status.text!==o.status.text&&(n.note=null),(s.result||!s.botsOnly||s.status.tone==="error")&&(n.playing=!1),n.stroke?.sent&&(n.stroke=null),s.scan&&s.scan.id!==n.scan.id&&(n.scan={...n.scan,id:s.scan.id,orientation:s.scan.orientation,step:0,playing:s.scan.play}),this.frame=e,this.scene=s,this.draw(),s.moves&&Ve(this),s.choice&&!o.choice&&this.hasFocus()&&this.focus("[data-choice]")}update(e){Object.assign(this.ui,e),this.draw()}send(e,s){this.transport(e,s),this.ui.note&&this.update({note:null})}setOption(e,s){this.send({type:"option",name:e,value:s})}say(e,s={}){return(this.frame.words[e]??e).replace(/\{(\w+)\}/g,(n,o)=>String(s[o]))}draw(){let e=this.hasFocus();this.root.lang!==this.frame.language&&(this.root.lang=this.frame.language),this.root.dataset.revision=String(this.scene.revision),se(Ge(this),this.root),this.projector.follow(),e&&!this.hasFocus()&&this.focus(),ce(this),je(this)}hasFocus(){return this.root.matches(":focus-within")}focus(e=this.ui.dialog?".t-dialog":'[data-square][tabindex="0"]'){(this.root.querySelector(e)??this.root).focus({preventScroll:!0})}schedule(e,s,n,o){this.timers.get(e)?.key!==s&&(clearTimeout(this.timers.get(e)?.timer),this.timers.set(e,{key:s,timer:s?window.setTimeout(o,n):0}))}remove(){for(let{timer:e}of this.timers.values())clearTimeout(e);this.projector.stop(),this.root.remove()}};function Ks(t,e){let s=document.createElement("a");s.href=URL.createObjectURL(new Blob([e])),s.download=t,s.click(),setTimeout(()=>URL.revokeObjectURL(s.href),6e4)}function Gs({model:t,el:e}){let s=(i,p)=>{if(i.type==="move"&&o.waiting.length)return o.skipTo(t.get("_scene"));let h=e.getRootNode()instanceof ShadowRoot;try{t.send({...i,revision:n.scene.revision,view:n.id,confirm:h},void 0,p)}catch{n.update({disconnected:!0})}},n=new Mt(e,t.get("_frame"),t.get("_scene"),s),o=new lt(t.get("_scene"),i=>n.show(t.get("_frame"),i)),r=Ft(n.root),a=e.appendChild(document.createElement("style"));a.textContent=`.${n.scene.picture} { display: none !important; }`;let c={"change:_scene":()=>o.receive(t.get("_scene")),"change:_frame":()=>queueMicrotask(()=>o.skipTo(t.get("_scene"))),comm_live_update:()=>n.update({disconnected:!0}),"msg:custom":(i,p)=>{i.view===n.id&&(i.type==="download"&&Ks(i.name,p[0]),i.type==="answered"&&(t.set("_answered",t.get("_answered")+1),t.save_changes()))}};for(let[i,p]of Object.entries(c))t.on(i,p);return()=>{for(let[i,p]of Object.entries(c))t.off(i,p);r(),o.stop(),n.remove(),a.remove()}}var Lr={render:Gs};export{Lr as default};
/*! Bundled license information:

lit-html/lit-html.js:
lit-html/directive.js:
lit-html/directives/repeat.js:
  (**
   * @license
   * Copyright 2017 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

lit-html/directive-helpers.js:
lit-html/directives/live.js:
  (**
   * @license
   * Copyright 2020 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

lit-html/directives/guard.js:
  (**
   * @license
   * Copyright 2018 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

lit-html/directives/keyed.js:
  (**
   * @license
   * Copyright 2021 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)
*/
