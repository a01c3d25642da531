var pt=class{constructor(e,s){this.show=s,this.revision=e.revision,this.waiting=[],this.timer=0}receive(e){let s=e.revision!==this.revision,n=this.waiting.length>0&&e.revision>this.revision+1;if(!e.pause||n||!s&&!this.waiting.length){this.skipTo(e);return}this.revision=e.revision,s||this.waiting.pop(),this.waiting.push(e),this.timer||=window.setTimeout(()=>this.next(),650)}skipTo(e){this.stop(),this.revision=e.revision,this.show(e)}next(){let e=this.waiting.shift();this.timer=this.waiting.length?window.setTimeout(()=>this.next(),650):0,e&&this.show(e)}stop(){clearTimeout(this.timer),this.timer=0,this.waiting=[]}};function Ft(t){let e=new IntersectionObserver(([{boundingClientRect:n,intersectionRect:r}])=>{e.disconnect(),r.height>0&&r.top<=n.top+1&&r.bottom<n.bottom-1&&navigator.userActivation?.hasBeenActive&&t.scrollIntoView({block:"nearest"})}),s=new ResizeObserver(()=>{t.offsetHeight&&(s.disconnect(),e.observe(t))});return s.observe(t),()=>{s.disconnect(),e.disconnect()}}var Ct=globalThis,vt=t=>t,dt=Ct.trustedTypes,Qt=dt?dt.createPolicy("lit-html",{createHTML:t=>t}):void 0,Et="$lit$",C=`lit$${Math.random().toFixed(9).slice(2)}$`,Bt="?"+C,Ge=`<${Bt}>`,L=document,w=()=>L.createComment(""),tt=t=>t===null||typeof t!="object"&&typeof t!="function",Ht=Array.isArray,Jt=t=>Ht(t)||typeof t?.[Symbol.iterator]=="function",Tt=`[ 	
\f\r]`,X=/<(?:(!--|\/[^a-zA-Z])|(\/?[a-zA-Z][^>\s]*)|(\/?$))/g,Kt=/-->/g,Gt=/>/g,I=RegExp(`>|${Tt}(?:([^\\s"'>=/]+)(${Tt}*=${Tt}*(?:[^ 	
\f\r"'\`<>=]|("|')|))|$)`,"g"),Wt=/'/g,Yt=/"/g,Xt=/^(?:script|style|textarea|title)$/i,jt=t=>(e,...s)=>({_$litType$:t,strings:e,values:s}),d=jt(1),$=jt(2),Ws=jt(3),b=Symbol.for("lit-noChange"),p=Symbol.for("lit-nothing"),Zt=new WeakMap,U=L.createTreeWalker(L,129);function wt(t,e){if(!Ht(t)||!t.hasOwnProperty("raw"))throw Error("invalid template strings array");return Qt!==void 0?Qt.createHTML(e):e}var te=(t,e)=>{let s=t.length-1,n=[],r,o=e===2?"<svg>":e===3?"<math>":"",a=X;for(let c=0;c<s;c++){let i=t[c],l,h,u=-1,f=0;for(;f<i.length&&(a.lastIndex=f,h=a.exec(i),h!==null);)f=a.lastIndex,a===X?h[1]==="!--"?a=Kt:h[1]!==void 0?a=Gt:h[2]!==void 0?(Xt.test(h[2])&&(r=RegExp("</"+h[2],"g")),a=I):h[3]!==void 0&&(a=I):a===I?h[0]===">"?(a=r??X,u=-1):h[1]===void 0?u=-2:(u=a.lastIndex-h[2].length,l=h[1],a=h[3]===void 0?I:h[3]==='"'?Yt:Wt):a===Yt||a===Wt?a=I:a===Kt||a===Gt?a=X:(a=I,r=void 0);let g=a===I&&t[c+1].startsWith("/>")?" ":"";o+=a===X?i+Ge:u>=0?(n.push(l),i.slice(0,u)+Et+i.slice(u)+C+g):i+C+(u===-2?c:g)}return[wt(t,o+(t[s]||"<?>")+(e===2?"</svg>":e===3?"</math>":"")),n]},et=class t{constructor({strings:e,_$litType$:s},n){let r;this.parts=[];let o=0,a=0,c=e.length-1,i=this.parts,[l,h]=te(e,s);if(this.el=t.createElement(l,n),U.currentNode=this.el.content,s===2||s===3){let u=this.el.content.firstChild;u.replaceWith(...u.childNodes)}for(;(r=U.nextNode())!==null&&i.length<c;){if(r.nodeType===1){if(r.hasAttributes())for(let u of r.getAttributeNames())if(u.endsWith(Et)){let f=h[a++],g=r.getAttribute(u).split(C),_=/([.?@])?(.*)/.exec(f);i.push({type:1,index:o,name:_[2],strings:g,ctor:_[1]==="."?ht:_[1]==="?"?mt:_[1]==="@"?$t:z}),r.removeAttribute(u)}else u.startsWith(C)&&(i.push({type:6,index:o}),r.removeAttribute(u));if(Xt.test(r.tagName)){let u=r.textContent.split(C),f=u.length-1;if(f>0){r.textContent=dt?dt.emptyScript:"";for(let g=0;g<f;g++)r.append(u[g],w()),U.nextNode(),i.push({type:2,index:++o});r.append(u[f],w())}}}else if(r.nodeType===8)if(r.data===Bt)i.push({type:2,index:o});else{let u=-1;for(;(u=r.data.indexOf(C,u+1))!==-1;)i.push({type:7,index:o}),u+=C.length-1}o++}}static createElement(e,s){let n=L.createElement("template");return n.innerHTML=e,n}};function D(t,e,s=t,n){if(e===b)return e;let r=n!==void 0?s._$Co?.[n]:s._$Cl,o=tt(e)?void 0:e._$litDirective$;return r?.constructor!==o&&(r?._$AO?.(!1),o===void 0?r=void 0:(r=new o(t),r._$AT(t,s,n)),n!==void 0?(s._$Co??=[])[n]=r:s._$Cl=r),r!==void 0&&(e=D(t,r._$AS(t,e.values),r,n)),e}var ut=class{constructor(e,s){this._$AV=[],this._$AN=void 0,this._$AD=e,this._$AM=s}get parentNode(){return this._$AM.parentNode}get _$AU(){return this._$AM._$AU}u(e){let{el:{content:s},parts:n}=this._$AD,r=(e?.creationScope??L).importNode(s,!0);U.currentNode=r;let o=U.nextNode(),a=0,c=0,i=n[0];for(;i!==void 0;){if(a===i.index){let l;i.type===2?l=new F(o,o.nextSibling,this,e):i.type===1?l=new i.ctor(o,i.name,i.strings,this,e):i.type===6&&(l=new ft(o,this,e)),this._$AV.push(l),i=n[++c]}a!==i?.index&&(o=U.nextNode(),a++)}return U.currentNode=L,r}p(e){let s=0;for(let n of this._$AV)n!==void 0&&(n.strings!==void 0?(n._$AI(e,n,s),s+=n.strings.length-2):n._$AI(e[s])),s++}},F=class t{get _$AU(){return this._$AM?._$AU??this._$Cv}constructor(e,s,n,r){this.type=2,this._$AH=p,this._$AN=void 0,this._$AA=e,this._$AB=s,this._$AM=n,this.options=r,this._$Cv=r?.isConnected??!0}get parentNode(){let e=this._$AA.parentNode,s=this._$AM;return s!==void 0&&e?.nodeType===11&&(e=s.parentNode),e}get startNode(){return this._$AA}get endNode(){return this._$AB}_$AI(e,s=this){e=D(this,e,s),tt(e)?e===p||e==null||e===""?(this._$AH!==p&&this._$AR(),this._$AH=p):e!==this._$AH&&e!==b&&this._(e):e._$litType$!==void 0?this.$(e):e.nodeType!==void 0?this.T(e):Jt(e)?this.k(e):this._(e)}O(e){return this._$AA.parentNode.insertBefore(e,this._$AB)}T(e){this._$AH!==e&&(this._$AR(),this._$AH=this.O(e))}_(e){this._$AH!==p&&tt(this._$AH)?this._$AA.nextSibling.data=e:this.T(L.createTextNode(e)),this._$AH=e}$(e){let{values:s,_$litType$:n}=e,r=typeof n=="number"?this._$AC(e):(n.el===void 0&&(n.el=et.createElement(wt(n.h,n.h[0]),this.options)),n);if(this._$AH?._$AD===r)this._$AH.p(s);else{let o=new ut(r,this),a=o.u(this.options);o.p(s),this.T(a),this._$AH=o}}_$AC(e){let s=Zt.get(e.strings);return s===void 0&&Zt.set(e.strings,s=new et(e)),s}k(e){Ht(this._$AH)||(this._$AH=[],this._$AR());let s=this._$AH,n,r=0;for(let o of e)r===s.length?s.push(n=new t(this.O(w()),this.O(w()),this,this.options)):n=s[r],n._$AI(o),r++;r<s.length&&(this._$AR(n&&n._$AB.nextSibling,r),s.length=r)}_$AR(e=this._$AA.nextSibling,s){for(this._$AP?.(!1,!0,s);e!==this._$AB;){let n=vt(e).nextSibling;vt(e).remove(),e=n}}setConnected(e){this._$AM===void 0&&(this._$Cv=e,this._$AP?.(e))}},z=class{get tagName(){return this.element.tagName}get _$AU(){return this._$AM._$AU}constructor(e,s,n,r,o){this.type=1,this._$AH=p,this._$AN=void 0,this.element=e,this.name=s,this._$AM=r,this.options=o,n.length>2||n[0]!==""||n[1]!==""?(this._$AH=Array(n.length-1).fill(new String),this.strings=n):this._$AH=p}_$AI(e,s=this,n,r){let o=this.strings,a=!1;if(o===void 0)e=D(this,e,s,0),a=!tt(e)||e!==this._$AH&&e!==b,a&&(this._$AH=e);else{let c=e,i,l;for(e=o[0],i=0;i<o.length-1;i++)l=D(this,c[n+i],s,i),l===b&&(l=this._$AH[i]),a||=!tt(l)||l!==this._$AH[i],l===p?e=p:e!==p&&(e+=(l??"")+o[i+1]),this._$AH[i]=l}a&&!r&&this.j(e)}j(e){e===p?this.element.removeAttribute(this.name):this.element.setAttribute(this.name,e??"")}},ht=class extends z{constructor(){super(...arguments),this.type=3}j(e){this.element[this.name]=e===p?void 0:e}},mt=class extends z{constructor(){super(...arguments),this.type=4}j(e){this.element.toggleAttribute(this.name,!!e&&e!==p)}},$t=class extends z{constructor(e,s,n,r,o){super(e,s,n,r,o),this.type=5}_$AI(e,s=this){if((e=D(this,e,s,0)??p)===b)return;let n=this._$AH,r=e===p&&n!==p||e.capture!==n.capture||e.once!==n.once||e.passive!==n.passive,o=e!==p&&(n===p||r);r&&this.element.removeEventListener(this.name,this,n),o&&this.element.addEventListener(this.name,this,e),this._$AH=e}handleEvent(e){typeof this._$AH=="function"?this._$AH.call(this.options?.host??this.element,e):this._$AH.handleEvent(e)}},ft=class{constructor(e,s,n){this.element=e,this.type=6,this._$AN=void 0,this._$AM=s,this.options=n}get _$AU(){return this._$AM._$AU}_$AI(e){D(this,e)}},ee={M:Et,P:C,A:Bt,C:1,L:te,R:ut,D:Jt,V:D,I:F,H:z,N:mt,U:$t,B:ht,F:ft},We=Ct.litHtmlPolyfillSupport;We?.(et,F),(Ct.litHtmlVersions??=[]).push("3.3.3");var se=(t,e,s)=>{let n=s?.renderBefore??e,r=n._$litPart$;if(r===void 0){let o=s?.renderBefore??null;n._$litPart$=r=new F(e.insertBefore(w(),o),o,void 0,s??{})}return r._$AI(t),r};var E={ATTRIBUTE:1,CHILD:2,PROPERTY:3,BOOLEAN_ATTRIBUTE:4,EVENT:5,ELEMENT:6},H=t=>(...e)=>({_$litDirective$:t,values:e}),M=class{constructor(e){}get _$AU(){return this._$AM._$AU}_$AT(e,s,n){this._$Ct=e,this._$AM=s,this._$Ci=n}_$AS(e,s){return this.update(e,s)}update(e,s){return this.render(...s)}};var{I:Ye}=ee,ne=t=>t;var oe=t=>t.strings===void 0,re=()=>document.createComment(""),v=(t,e,s)=>{let n=t._$AA.parentNode,r=e===void 0?t._$AB:e._$AA;if(s===void 0){let o=n.insertBefore(re(),r),a=n.insertBefore(re(),r);s=new Ye(o,a,t,t.options)}else{let o=s._$AB.nextSibling,a=s._$AM,c=a!==t;if(c){let i;s._$AQ?.(t),s._$AM=t,s._$AP!==void 0&&(i=t._$AU)!==a._$AU&&s._$AP(i)}if(o!==r||c){let i=s._$AA;for(;i!==o;){let l=ne(i).nextSibling;ne(n).insertBefore(i,r),i=l}}}return s},j=(t,e,s=t)=>(t._$AI(e,s),t),Ze={},Q=(t,e=Ze)=>t._$AH=e,ae=t=>t._$AH,gt=t=>{t._$AR(),t._$AA.remove()};var K=H(class extends M{constructor(t){if(super(t),t.type!==E.PROPERTY&&t.type!==E.ATTRIBUTE&&t.type!==E.BOOLEAN_ATTRIBUTE)throw Error("The `live` directive is not allowed on child or event bindings");if(!oe(t))throw Error("`live` bindings can only contain a single expression")}render(t){return t}update(t,[e]){if(e===b||e===p)return e;let s=t.element,n=t.name;if(t.type===E.PROPERTY){if(e===s[n])return b}else if(t.type===E.BOOLEAN_ATTRIBUTE){if(!!e===s.hasAttribute(n))return b}else if(t.type===E.ATTRIBUTE&&s.getAttribute(n)===e+"")return b;return Q(t),e}});function G(t,e){return{x:(t.columns.indexOf(e.replace(/\d+/,""))+.5)*60,y:(Number(e.replace(/\D+/,""))-.5)*60}}function yt(t,e){let{x:s,y:n}=G(t,e);return`translate(${s} ${n})`}function Rt(t,{x:e,y:s}){let[n,r]=[Math.floor(s/60),Math.floor(e/60)];return t.squares.find(o=>o.row===n&&o.column===r)?.name}var Je={H:"x",V:"y",A:"rr---xy"};function st(t,e,s=1){return t.replace(/([A-Z])([^A-Z]+)/g,(n,r,o)=>{let a=Je[r]??"xy",c=o.match(/-?[\d.]+/g)?.map((i,l)=>{let h=a[l%a.length],u=h==="x"?e.x:h==="y"?e.y:0;return h==="-"?i:(Number(i)*s+u).toFixed(2)});return r+c?.join(" ")})}var _t=["","red","blue","green"],Xe={undo:"M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",redo:"m15 14 5-5-5-5M20 9H10a6 6 0 0 0 0 12h3",menu:"M4 6h16M4 12h16M4 18h16",close:"M6 6l12 12M18 6 6 18",first:"M6 5v14M18 5l-7 7 7 7",back:"m15 5-7 7 7 7",forward:"m9 5 7 7-7 7",last:"M18 5v14M6 5l7 7-7 7",play:"M7 4v16l13-8Z",pause:"M8 5v14M16 5v14",promote:"M5 4h14M12 21V9M6 14l6-6 6 6",delete:"M4 7h16M9 7V4h6v3M6 7l1 14h10l1-14",leave_projector:"M9 3v6H3M15 3v6h6M9 21v-6H3M15 21v-6h6"};function m(t,e,s,{icon:n,enabled:r=!0,pressed:o,main:a,text:c=t.say(e)}={}){return d`<button type="button" class="t-button" data-action=${e} ?data-main=${a} ?data-icon=${n}
    aria-disabled=${r?p:"true"} aria-pressed=${o??p}
    aria-label=${n?c:p} title=${n?c:p}
    @click=${i=>r&&s(i)}
    >${n?d`<svg viewBox="0 0 24 24" aria-hidden="true"><path d=${Xe[e]} /></svg>`:c}</button>`}function x(t){return e=>e.detail>1||t()}function S(t,e,s,n,r,o=!1){return d`<label class="t-field"><span class=${o?"t-spoken":""}>${t}</span>
    <select name=${e} @change=${({target:c})=>{let i=c.value;c.value=s,r(i)}}>
      ${n.map(([c,i])=>d`<option value=${c} .selected=${K(c===s)}>${i}</option>`)}
    </select></label>`}function bt(t,e,s,n){return d`<label class="t-field t-speed"><span>${t.say("speed")}</span>
    <input type="range" name="speed" min="1" max=${s} .value=${String(e)}
      @input=${r=>n(Number(r.target.value))}></label>`}function R(t,e,s,n,{tools:r,close:o=()=>t.setOption("panel",null)}={}){return d`<div class="t-panel t-${e}" role="group" aria-label=${s}>
    <div class="t-heading">
      <strong>${s}</strong>${r}${o?m(t,"close",o,{icon:!0}):p}
    </div>
    ${n}
  </div>`}function q(t,e){return d`<svg class="t-glyph" viewBox="-54 -54 108 108" aria-hidden="true"><path d=${t.frame.paths[e]} /></svg>`}function W(t,e,{x:s=0,y:n=0,scale:r=1,crowned:o=!1}={}){let a=(c,i,l)=>st(t.frame.paths[c],{x:s,y:n+i*r},l*r);return $`<g class="t-pawn" data-color=${e}>
    <circle class="t-pawn-edge" cx=${s} cy=${n+3*r} r=${50*r} />
    <circle class="t-pawn-top" cx=${s} cy=${n-2*r} r=${46*r} />
    ${o?$`<path class="t-crown" d=${a("crown",-5,.8)} />`:p}
    <path class="t-emblem" d=${o?a(e,7,.3):a(e,-2,.54)} />
  </g>`}function k(t,e){return d`<svg class="t-pawn-icon" viewBox="-54 -52 108 108" aria-hidden="true">${W(t,e)}</svg>`}function O(t,e="done"){let[s,n]=[0,1].map(r=>Math.max(...t.map(o=>o[r]))+1);return d`<svg class="t-shape" data-stand=${e} viewBox="0 0 ${n} ${s}" aria-hidden="true"
    style="--t-wide: ${n}; --t-high: ${s}">
    ${t.map(([r,o])=>$`<circle cx=${o+.5} cy=${r+.5} r=".4" />`)}</svg>`}function P(t){let[e,s]=t==="JK"?["","joker"]:[t.slice(0,-1),t.slice(-1)];return{rank:e,suit:s,ink:s==="joker"?"joker":"HD".includes(s)?"red":"black"}}function N(t,e){let{rank:s,suit:n}=P(e);return s?t.say("card_name",{rank:t.frame.words[`rank_${s}`]??s,suit:t.say(`suit_${n}`)}):t.say("joker")}function Ot(t,e,s=N(t,e)){let{rank:n,suit:r,ink:o}=P(e);return d`<span class="t-small-card" data-ink=${o} role="img" aria-label=${s} title=${s}
    >${n}${q(t,r)}</span>`}var ie=[2e3,1e3,500,200,50];function ce(t){let{scene:e,ui:s}=t,n=s.playing&&e.botToMove?`${e.revision}/${s.speed}`:"";t.schedule("bots",n,ie[s.speed-1],()=>t.send({type:"bots"}))}function le(t){let{ui:e,scene:s}=t,n=()=>t.send({type:"bots"});return s.botsOnly?d`<div class="t-row">
    ${m(t,e.playing?"pause":"play",()=>t.update({playing:!e.playing}),{main:!0})}
    ${m(t,"step",n,{enabled:!e.playing})}
    ${bt(t,e.speed,ie.length,r=>t.update({speed:r}))}
  </div>`:m(t,"play",n,{main:!0,text:t.say("let_bots_move")})}function nt(t,e){let s=n=>()=>queueMicrotask(()=>t.update({preview:n}));return{on:s(e),off:s([])}}function we(t,e,s){let n=e.map(l=>({name:l,...G(t.frame,l)})),[r,o]=[n.map(({x:l})=>l),n.map(({y:l})=>l)],[a,c]=[Math.min(...r)-38,Math.min(...o)-38],i=s.flatMap(l=>l.squares);return d`<svg viewBox="${a} ${c} ${Math.max(...r)+38-a} ${Math.max(...o)+38-c}" aria-hidden="true">
    ${n.map(({name:l,x:h,y:u})=>$`<circle cx=${h} cy=${u} r="20" ?data-taken=${i.includes(l)} />`)}
    ${s.map(({outline:l})=>$`<path d=${l} />`)}</svg>`}function pe(t,{options:e,side:s,more:n}){let r=[...new Set(e.flat().flatMap(o=>o.squares))];return d`<div class="t-choice" role="group" aria-label=${t.say("choose_crowning")} data-color=${s}>
    <div class="t-heading"><strong>${t.say("choose_crowning")}</strong>
      ${m(t,"cancel",()=>t.send({type:"undo"}))}</div>
    <div class="t-options">${e.map((o,a)=>{let{on:c,off:i}=nt(t,o.map(l=>l.outline));return d`<button type="button" class="t-button" data-choice=${a} @pointerenter=${c} @focus=${c}
        @pointerleave=${i} @click=${x(()=>t.send({type:"choose",option:a}))}>
        ${we(t,r,o)}<span>${o.map(l=>l.squares.join(" ")).join(" + ")}</span>
      </button>`})}</div>
    ${n?d`<p class="t-help">${t.say("more_crownings")}</p>`:p}
  </div>`}function Pt(t,e,s){let{hand:n,choice:r,panel:o}=t.scene,a=n?.cards[e];if(!a||!n.playable||r||o==="editor")return;if(t.ui.picked===e){t.update({picked:null,note:null});return}let c=a.dead?"dead_card":a.targets.length>2?"pick_any_square":"pick_square",i=t.say(c,{card:N(t,a.card),squares:a.targets.join(` ${t.say("or")} `)}),l=s?a.targets[0]??null:null;t.update({picked:e,picking:!1,hover:l,note:{text:i,tone:a.dead?"warning":"plain"}}),s&&a.swap?t.focus(`[data-swap="${a.card}"]`):s&&a.targets.length&&t.focus(`[data-square="${a.targets[0]}"]`)}function de({scene:t}){return!!(!t.botToMove&&(t.hand||t.curtain&&t.showHands!=="private"))}function Nt(t){if(!de(t)||t.scene.autoCall)return;let e=!t.ui.called;t.update({called:e,note:e?{text:t.say("called"),tone:"good"}:null})}function ts(t,e,{card:s,dead:n,swap:r},o){let{rank:a,suit:c,ink:i}=P(s),l=N(t,s);return d`<div class="t-slot">
    <button type="button" class="t-card" data-card=${s} data-ink=${i} ?data-dead=${n}
      ?data-hinted=${t.scene.hint?.card===s} aria-pressed=${t.ui.picked===o}
      aria-disabled=${e.playable?p:"true"} aria-label=${n?`${l}, ${t.say("dead")}`:l}
      @click=${h=>h.detail>1||Pt(t,o,h.detail===0)}>
      <span class="t-rank">${a||t.say("joker")}</span>${q(t,c)}
      ${n?d`<span class="t-dead">${t.say("dead")}</span>`:p}
    </button>
    ${r?d`<button type="button" class="t-button t-swap" data-action="swap" data-swap=${s}
            aria-label=${t.say("swap_card",{card:l})}
            @click=${x(()=>t.send({type:"move",move:`swap ${s}`}))}>${t.say("swap")}</button>`:p}
  </div>`}function es(t,e){let{scene:s}=t,n=t.say("hand_of",{name:s.seats?.[e.seat].name??""}),r=s.mode==="game"&&(s.projector||s.showHands==="private");return d`
    ${s.freePlay?d`<p class="t-help">${t.say("free_play")}</p>`:d`<div class="t-hand-title"><span>${n}</span>
            ${r?m(t,"hide_hand",()=>t.send({type:"curtain",closed:!0})):p}</div>
          <div class="t-hand" role="group" aria-label=${n} data-color=${s.seats?.[e.seat].side??""}>
            ${e.cards.map((o,a)=>ts(t,e,o,a))}</div>`}
    ${e.forced.map(o=>m(t,o==="pass"?"pass":"swap",x(()=>t.send({type:"move",move:o})),{main:!0}))}`}function ss(t,e){let s=x(()=>t.send({type:"curtain",closed:!1}));return d`<div class="t-hand t-curtain">
    ${Array.from({length:5},()=>d`<div class="t-card" data-back></div>`)}
    ${e?m(t,"show_hand",s,{main:!0,text:t.say("show_hand_of",{name:e})}):p}
  </div>`}function ns(t){return d`<button type="button" class="t-call" data-action="touche" title=${t.say("call_help")}
    aria-pressed=${t.ui.called} aria-disabled=${de(t)?p:"true"} aria-keyshortcuts="T"
    @click=${x(()=>Nt(t))}>
    <strong>${t.say("call")}</strong><small>${t.say(t.ui.called?"called":"call_help")}</small></button>`}function rs(t,{winner:e,text:s}){return d`<div class="t-result" data-color=${e??p}>
    ${e?k(t,e):p}<strong>${s}</strong>
    ${t.scene.mode==="game"?d`<div class="t-row">
            ${m(t,"next_round",x(()=>t.send({type:"next_round"})),{main:!0})}
            ${os(t)}</div>`:p}
  </div>`}function os(t){let e=t.scene.nextLevel;return e?m(t,"next_level",x(()=>t.send({type:"next_round",level:e}))):p}function ue(t){let{scene:e}=t;if(e.result)return rs(t,e.result);if(e.choice)return pe(t,e.choice);let s=e.mode!=="replay"&&!e.autoCall&&!e.botsOnly&&!e.botToMove,n=e.hand&&!e.freePlay&&s;return d`<div class="t-play">
    ${e.hand?es(t,e.hand):e.freePlay?p:ss(t,e.curtain)}
    ${n?d`<p class="t-help">${t.say("how_to_move")}</p>`:p}
    ${s?ns(t):p} ${e.botToMove?le(t):p}
  </div>`}function Y({scene:t,ui:e}){return!e.picking&&(t.mode==="pad"||t.panel==="editor"&&e.brush!=="crown")}function rt({scene:t,ui:e}){let{hand:s}=t;return!s||t.choice||t.panel==="editor"||e.picking?[]:t.freePlay?s.captures:e.picked===null?s.direct:s.cards[e.picked].targets}function xt(t,e){let{scene:s,ui:n}=t;return!n.called&&!s.autoCall&&!!s.hand?.captures.includes(e)&&rt(t).includes(e)}function It({frame:t,scene:e,ui:s},n){let r=e.mode==="pad"?"red":s.brush,o=_t[Number(e.pawns[t.squares.findIndex(({name:a})=>a===n)])];return r==="erase"||r===o?null:r}function At(t,e){let{scene:s,ui:n}=t;if(!(s.mode==="replay"||s.choice)){if(n.picking)t.send({type:"select",square:e});else if(Y(t))t.send({type:"paint",side:It(t,e),squares:[e]});else if(s.panel==="editor")t.update({crownAt:e});else if(!s.replying){let r=n.picked===null?null:s.hand?.cards[n.picked].card;t.send({type:"move",square:e,card:r,call:n.called})}}}async function as(t,e){let s=e.files?.[0];s&&(B(t),s.size>t.frame.largestFile?t.update({note:{text:t.say("file_too_large"),tone:"error"}}):t.send({type:"open",name:s.name},[await s.arrayBuffer()]))}function he(t){let{scene:e,frame:s}=t,n=(c,i,l)=>m(t,c,()=>{B(t),i()},{pressed:l}),r=c=>n(c,()=>t.setOption("panel",e.panel===c?null:c),e.panel===c),o=()=>t.root.querySelector("[type=file]")?.click(),a=e.mode==="game";return d`<div class="t-menu">
    ${a?d`${m(t,"new_game",()=>ot(t,"new"))}
          ${n("save",()=>t.send({type:"save"}))} ${m(t,"open",o)}
          <input type="file" accept=".json,application/json" hidden
            @change=${c=>as(t,c.target)}>
          ${n("export",()=>t.send({type:"export"}))}
          <hr>${["moves","editor","analysis"].map(r)}
          ${n("threats",()=>t.setOption("threats",!e.threats),!!e.threats)}<hr>`:p}
    ${e.mode==="puzzle"?p:n("pick_squares",()=>t.update({picking:!t.ui.picking}),t.ui.picking)}
    ${e.drawings?.length?n("clear_drawings",()=>t.send({type:"clear_drawings"})):p}
    ${n("projector",()=>t.projector.toggle(),!!e.projector)}
    ${S(t.say("language"),"language",s.language,Object.entries(s.languages),c=>t.setOption("language",c))}
  </div>`}function Lt(t){return{level:String(t.level??""),showHands:t.showHands??"turn",autoCall:!!t.autoCall,freePlay:!!t.freePlay,seats:(t.seats??[]).map(({given:e,bot:s})=>({name:e,bot:s}))}}function at(t,e,s){t.update({draft:{...e,...s}})}function Ut(t,e,s){return s.map(n=>[n,t.say(e+n)])}function is(t,e,s){let n=e.seats[s],r=t.say("seat_n",{n:s+1}),o=c=>at(t,e,{seats:e.seats.with(s,{...n,...c})}),a=[...t.scene.bots??[],...t.scene.seats?.[s]?.bot==="custom"?["custom"]:[]];return d`<div class="t-row">
    ${k(t,t.frame.seating[e.seats.length][s])}
    <input type="text" name="name${s}" maxlength="40" aria-label="${r}: ${t.say("name")}"
      placeholder=${t.say("name")} .value=${K(n.name)}
      @input=${c=>o({name:c.target.value})}>
    ${S(`${r}: ${t.say("played_by")}`,`bot${s}`,n.bot,[["",t.say("person")],...Ut(t,"bot_",a)],c=>o({bot:c}),!0)}
  </div>`}function me(t){let{frame:e,scene:s}=t,n=t.ui.draft??Lt(s),r=Object.keys(e.seating).map(l=>[l,l]),o=Ut(t,"level_",e.levels);s.level===null&&o.unshift(["",t.say("own_goal")]);let a=l=>at(t,n,{seats:Array.from({length:Number(l)},(h,u)=>n.seats[u]??{name:"",bot:""})}),c=(l,h)=>d`<label class="t-field"><input type="checkbox" name=${l} .checked=${n[l]}
    @change=${()=>at(t,n,{[l]:!n[l]})}><span>${t.say(h)}</span></label>`,i=()=>{B(t),t.focus(),t.send({type:"new_game",...n,level:n.level||null})};return d`<div class="t-form">
    <div class="t-row">
      ${S(t.say("players"),"players",String(n.seats.length),r,a)}
      ${S(t.say("level"),"level",n.level,o,l=>at(t,n,{level:l}))}
    </div>
    ${n.seats.map((l,h)=>is(t,n,h))}
    ${S(t.say("hands"),"hands",n.showHands,Ut(t,"hands_",["turn","all","private"]),l=>at(t,n,{showHands:l}))}
    <div class="t-row">${c("autoCall","auto_call")} ${c("freePlay","free_play_option")}</div>
    <p class="t-help">${t.say("replaces_game")}</p>
    ${m(t,"start",i,{main:!0})}
  </div>`}function $e(t,e){return d`<div class="t-gallery" data-color="red">${t.map(({name:s,orientations:n})=>d`<div>
      <span class="t-row t-shapes">${e(n).map(r=>O(r))}</span>${s}</div>`)}</div>`}function cs(t,e){let s=t.scene.ownShapes;return s?.length?[t.say("own_goal_rule"),$e(s,n=>n)]:[e,$e(t.frame.shapes,n=>n.filter((r,o)=>o===0||o===n.length/2))]}function fe(t){return d`<div class="t-rules">${t.frame.rules.map(({title:e,text:s,shapes:n})=>d`<strong>${e}</strong><div>${n?cs(t,s):s}</div>`)}</div>`}var ge={menu:{title:"menu",content:he},rules:{title:"rules",content:fe},new:{title:"new_game",content:me}};function ot(t,e){t.update({dialog:e,draft:e==="new"?Lt(t.scene):null}),t.focus()}function B(t){let e=t.ui.dialog==="rules"?"rules":"menu";t.update({dialog:null}),t.focus(`[data-action="${e}"]`)}function ye(t){let e=t.ui.dialog;if(!e)return p;let s=t.say(ge[e].title);return d`<div class="t-backdrop" data-dialog=${e} @click=${r=>r.target===r.currentTarget&&r.detail<=1&&B(t)}>
    <div class="t-dialog" role="dialog" aria-label=${s} tabindex="0">
      <div class="t-heading"><strong>${s}</strong>${m(t,"close",()=>B(t),{icon:!0})}</div>
      ${ge[e].content(t)}
    </div>
  </div>`}var _e={ArrowUp:[-1,0],ArrowDown:[1,0],ArrowLeft:[0,-1],ArrowRight:[0,1]},be={ArrowLeft:"back",ArrowUp:"back",ArrowRight:"forward",ArrowDown:"forward",Home:"first",End:"last"};function xe(t,e){let s=e.target,n=s.matches("input, textarea, select"),r=e.ctrlKey||e.metaKey||e.altKey,o=e.key==="Enter"&&e.shiftKey;(n?r&&e.key==="s":r||o)||(e.stopPropagation(),e.key==="Escape"?ls(t):!n&&!t.ui.dialog&&ps(t,e,s)&&e.preventDefault())}function ls(t){let{ui:e,scene:s}=t;e.dialog?B(t):s.choice?t.send({type:"undo"}):e.picked!==null||e.called||e.picking?t.update({picked:null,called:!1,picking:!1,note:null}):s.projector&&t.projector.toggle()}function ps(t,e,s){let{key:n}=e,r=s.dataset.square;if(n in be&&(s.closest(".t-moves")||t.scene.mode==="replay"))t.send({type:"go",to:be[n]});else if(n in _e)r?us(t,r,_e[n]):t.focus();else{if(e.repeat)return n!=="Tab";if(r&&(n==="Enter"||n===" "))At(t,r);else if(/^[1-5]$/.test(n))Pt(t,Number(n)-1,!0);else return ds(t,n.toLowerCase(),r)}return!0}function ds(t,e,s){if(e==="t")Nt(t);else if(e==="u"&&t.scene.canUndo)t.send({type:"undo"});else if(e==="r"&&t.scene.canRedo)t.send({type:"redo"});else if(e==="s"&&s)t.send({type:"select",square:s});else if(e==="m"&&s)t.send({type:"draw",squares:[s]});else return!1;return!0}function us(t,e,[s,n]){let{squares:r}=t.frame,o=r.findIndex(h=>h.name===e),{row:a,column:c}=r[o],l=(s+n>0?r.slice(o+1):r.slice(0,o).reverse()).find(h=>s?h.column===c:h.row===a);l&&t.focus(`[data-square="${l.name}"]`)}function Ae({scene:t}){return t.comment?d`<p class="t-comment" tabindex="0">${t.comment}</p>`:p}function ke({scene:{overlay:t}}){return t?d`<div class="t-note t-legend">
    ${t.label?d`<strong>${t.label}</strong>`:p}
    <span>${t.low}</span>
    <span class="t-scale" style="background: linear-gradient(90deg, ${t.scale.join(", ")})"></span>
    <span>${t.high}</span>
  </div>`:p}function Me({scene:{watch:t}}){return t?d`<div class="t-note t-watch" data-watch aria-live="polite" data-tone=${t.failed?"error":"plain"}>
    <code>${t.name}(mask)</code><span>${t.text}</span>
  </div>`:p}function hs(t,e,s){let{scene:n}=t,r=s===n.turn&&!n.result,o=t.say("pile_n",{n:e.pile}),a=e.bot&&t.say(`bot_${e.bot}`);return d`<div class="t-seat" data-seat=${s} aria-current=${r?"true":p}>
    ${k(t,e.side)}
    <span class="t-name" title=${e.name}>${e.name}${a?d` <small>${a}</small>`:p}</span>
    ${r?d`<span class="t-to-move">${t.say("to_move")}</span>`:p}
    ${n.freePlay?p:d`<span class="t-pile" role="img" aria-label=${o} title=${o}>${e.pile}</span>${ms(t,e)}`}
  </div>
  ${e.cards&&s!==n.hand?.seat?d`<div class="t-open-hand" role="group" aria-label=${t.say("hand_of",{name:e.name})}>
          ${e.cards.map(c=>Ot(t,c))}</div>`:p}`}function ms(t,{discard:e}){return e?Ot(t,e,t.say("top_discard",{card:N(t,e)})):d`<span class="t-small-card" data-empty role="img" aria-label=${t.say("no_discard")}></span>`}function $s(t,{slots:e,done:s,goal:n,score:r}){let a=[...new Set(e.filter(i=>i.stand==="wanted").map(i=>i.name))].join(` ${t.say("or")} `),c=a?t.say("goal_progress",{done:s,goal:n,shapes:a}):t.say("goal_reached");return d`<div class="t-progress">
    <span class="t-goal" role="img" aria-label=${c} title=${c} ?data-many=${e.length>5}>
      ${e.map(({cells:i,stand:l,times:h})=>d`<span>${O(i,l)}${h>1?`\xD7${h}`:""}</span>`)}<b>${s}/${n}</b></span>
    <span class="t-score" title=${t.say("rounds_won")}>${t.say("score_n",{n:r})}</span>
  </div>`}function Se(t){let{sides:e=[],seats:s=[],turn:n=0,result:r}=t.scene,o=r?r.winner:s[n].side;return d`<div class="t-sides" ?data-crowded=${s.length>2}>${e.map(a=>d`<div class="t-side" data-color=${a.side} ?data-active=${a.side===o}>
      ${s.map((c,i)=>c.side===a.side?hs(t,c,i):p)}
      ${$s(t,a)}
    </div>`)}</div>`}function fs(t){let{scene:e}=t;return[m(t,"undo",()=>t.send({type:"undo"}),{icon:!0,enabled:!!(e.canUndo||e.choice)}),m(t,"redo",()=>t.send({type:"redo"}),{icon:!0,enabled:!!e.canRedo}),m(t,"hint",()=>t.send({type:"hint"}),{enabled:!!e.hand?.playable})]}function Te(t){let{scene:e}=t,s=e.round&&e.round>1?t.say("round_n",{n:e.round}):"";return d`<div class="t-toolbar">
    <div class="t-title"><strong>Touché</strong><span>${[e.title,s].filter(Boolean).join(" \xB7 ")}</span></div>
    ${e.mode==="game"?fs(t):p}
    ${e.mode==="pad"?m(t,"clear",()=>t.send({type:"clear"})):m(t,"rules",()=>ot(t,"rules"))}
    ${e.projector?m(t,"leave_projector",()=>t.projector.toggle(),{icon:!0}):p}
    ${e.mode!=="replay"?m(t,"menu",()=>ot(t,"menu"),{icon:!0}):e.projector?p:m(t,"projector",()=>t.projector.toggle())}
  </div>`}var gs={},it=H(class extends M{constructor(){super(...arguments),this.ot=gs}render(t,e){return e()}update(t,[e,s]){if(Array.isArray(e)){if(Array.isArray(this.ot)&&this.ot.length===e.length&&e.every((n,r)=>n===this.ot[r]))return b}else if(this.ot===e)return b;return this.ot=Array.isArray(e)?Array.from(e):e,this.render(e,s)}});var Z=H(class extends M{constructor(){super(...arguments),this.key=p}render(t,e){return this.key=t,e}update(t,[e,s]){return e!==this.key&&(Q(t),this.key=e),s}});var Ce=(t,e,s)=>{let n=new Map;for(let r=e;r<=s;r++)n.set(t[r],r);return n},Ee=H(class extends M{constructor(t){if(super(t),t.type!==E.CHILD)throw Error("repeat() can only be used in text expressions")}dt(t,e,s){let n;s===void 0?s=e:e!==void 0&&(n=e);let r=[],o=[],a=0;for(let c of t)r[a]=n?n(c,a):a,o[a]=s(c,a),a++;return{values:o,keys:r}}render(t,e,s){return this.dt(t,e,s).values}update(t,[e,s,n]){let r=ae(t),{values:o,keys:a}=this.dt(e,s,n);if(!Array.isArray(r))return this.ut=a,o;let c=this.ut??=[],i=[],l,h,u=0,f=r.length-1,g=0,_=o.length-1;for(;u<=f&&g<=_;)if(r[u]===null)u++;else if(r[f]===null)f--;else if(c[u]===a[g])i[g]=j(r[u],o[g]),u++,g++;else if(c[f]===a[_])i[_]=j(r[f],o[_]),f--,_--;else if(c[u]===a[_])i[_]=j(r[u],o[_]),v(t,i[_+1],r[u]),u++,_--;else if(c[f]===a[g])i[g]=j(r[f],o[g]),v(t,r[u],r[f]),f--,g++;else if(l===void 0&&(l=Ce(a,g,_),h=Ce(c,u,f)),l.has(c[u]))if(l.has(c[f])){let A=h.get(a[g]),V=A!==void 0?r[A]:null;if(V===null){let Vt=v(t,r[u]);j(Vt,o[g]),i[g]=Vt}else i[g]=j(V,o[g]),v(t,r[u],V),r[A]=null;g++}else gt(r[f]),f--;else gt(r[u]),u++;for(;g<=_;){let A=v(t,i[_+1]);j(A,o[g]),i[g++]=A}for(;u<=f;){let A=r[u++];A!==null&&gt(A)}return this.ut=a,Q(t,i),b}});var Be=[1500,900,500,300,150,70,25];function ct({ui:t},e){let s=e.responses[t.scan.orientation],n=s.flat(),r=Math.min(t.scan.step,n.length-1),o=s[0]?.length||1;return{response:s,scores:n,step:r,width:o,row:Math.floor(r/o),column:r%o}}function J(t,e){t.update({scan:{...t.ui.scan,...e}})}function He(t){let{scan:e}=t.scene,{playing:s,speed:n,id:r,orientation:o}=t.ui.scan;if(!e||!s){t.schedule("scan","",0,()=>{});return}let{scores:a,step:c}=ct(t,e),i=Be[n-1]*(a[c]===e.size?4:1);t.schedule("scan",[r,o,c,n].join(),i,()=>J(t,c+1<a.length?{step:c+1}:{playing:!1}))}function je(t,e){let{scores:s,step:n,row:r,column:o}=ct(t,e);if(!s.length)return p;let a=e.kernels[t.ui.scan.orientation],[c,i]=[0,1].map(l=>(Math.max(...a.map(h=>h[l]))+1)*60);return $`<g class="t-window" data-window="${r} ${o}" ?data-match=${s[n]===e.size}
    transform="translate(${o*60} ${r*60})">
    <rect class="t-casing" width=${i} height=${c} rx="9" /><rect class="t-line" width=${i} height=${c} rx="9" />
    ${a.map(([l,h])=>{let u=e.mask[r+l][o+h]==="1";return $`<g data-hit=${u} transform="translate(${h*60} ${l*60})">
        <rect x="4" y="4" width="52" height="52" rx="6" /><circle cx="43" cy="43" r="12" />
        <path d=${u?"m37 43 4 5 8-9":"m38 38 10 10m0-10-10 10"} /></g>`})}</g>`}function ys(t,e){let{response:s,scores:n,step:r,width:o}=ct(t,e);return d`<svg class="t-response" viewBox="0 0 ${o*20} ${s.length*20}" role="img"
    aria-label=${t.say("response")}>${n.map((a,c)=>{let i=c<=r;return $`<g transform="translate(${c%o*20} ${Math.floor(c/o)*20})"
        data-score=${i?a:p} ?data-match=${i&&a===e.size} ?data-here=${c===r}
        style="--t-heat: ${Math.round(100*a/e.size)}%" @click=${()=>J(t,{step:c,playing:!1})}>
        <rect x="1" y="1" width="18" height="18" rx="3" /><text x="10" y="15">${i?a:""}</text></g>`})}</svg>`}function _s(t,e){let{scores:s,step:n}=ct(t,e),{playing:r,speed:o}=t.ui.scan,a=n>=s.length-1,c=s.indexOf(e.size,n+1),i=h=>()=>J(t,{step:h,playing:!1}),l=()=>J(t,{playing:!r,step:a?0:n});return d`<div class="t-row">
      ${m(t,"back",i(n-1),{icon:!0,enabled:n>0})}
      ${m(t,r?"pause":"play",l,{icon:!0,main:!0})}
      ${m(t,"forward",i(n+1),{icon:!0,enabled:!a})}
      ${m(t,"next_match",i(c),{enabled:c>=0})}
      ${bt(t,o,Be.length,h=>J(t,{speed:h}))}
    </div>`}function Re(t,e){let{scores:s,step:n,row:r,column:o}=ct(t,e),a=s.slice(0,n+1).filter(h=>h===e.size).length,c=e.kernels.map((h,u)=>d`<button type="button" class="t-button" data-orientation=${u}
      aria-pressed=${u===t.ui.scan.orientation} aria-label=${t.say("orientation_n",{n:u})}
      title=${t.say("orientation_n",{n:u})}
      @click=${()=>J(t,{orientation:u,step:0})}>${O(h)}</button>`),i=d`<div class="t-row t-kernels" role="group" aria-label=${t.say("kernel")}>${c}</div>
    ${s.length?d`${_s(t,e)}
          <p class="t-tally" aria-live=${t.ui.scan.playing?"off":"polite"}>
            <strong>${t.say("window_score",{row:r,column:o,score:s[n],size:e.size})}</strong>
            ${s[n]===e.size?d`<mark>${t.say("match")}</mark>`:p}
            <span>${t.say("matches_so_far",{n:a})}</span></p>
          ${ys(t,e)}`:d`<p class="t-help">${t.say("no_fit")}</p>`}`,l=()=>t.send({type:"close_scan"});return R(t,"scanner",`${t.say("scanner")}: ${e.name}`,i,{close:l})}function lt(t){return $`<path class="t-casing" d=${t} /><path class="t-line" d=${t} />`}function Oe(t){let{scene:e,ui:s,frame:n}=t,r=({side:o,squares:a,outline:c,bridges:i})=>$`<g class="t-figure" data-figure=${a.join(" ")} data-color=${o}>
      <path class="t-bridges" d=${i} />${lt(c)}</g>`;return $`
    ${Ee(e.figures,({side:o,outline:a})=>o+a,r)}
    ${e.threats?.map(({side:o,square:a,outline:c})=>$`<g class="t-threat" data-threat=${a} data-color=${o}>
        ${lt(c)}<g transform="${yt(n,a)} translate(${bs(o)}) scale(.24)">${W(t,o)}</g></g>`)}
    <g data-layer="marks">${e.marks?.map(o=>xs(o))}${e.marks?.map(o=>As(t,o))}</g>
    ${e.hint?ks(t,e.hint):p}
    ${s.preview.map(o=>$`<g class="t-preview">${lt(o)}</g>`)}
    ${e.scan?je(t,e.scan):p}
    <g data-layer="drawings">${[...e.drawings??[],...s.arrow?[s.arrow]:[]].map(o=>Ms(t,o))}</g>
    ${Z(e.revision,Ss(t))}
    ${s.hover&&xt(t,s.hover)?Pe(t,s.hover,t.say("call_first"),-44,"t-warning"):p}`}function bs(t){return{red:"-18 17",blue:"18 17"}[t]??"18 -17"}function xs({squares:t,outline:e,color:s}){return $`<g class="t-mark" data-mark=${t.join(" ")} style="color: ${s}">${lt(e)}</g>`}function As(t,{squares:e,label:s}){if(!s)return p;let[n,r]=[...s].length<=2?[21,21]:[0,34];return $`<g transform="translate(${n} 0)">${Pe(t,e[e.length-1],s,r,"")}</g>`}function Pe(t,e,s,n,r){let{x:o,y:a}=G(t.frame,e),c=14+12*[...s].length,i=Math.max(c/2-24,Math.min(o,t.frame.columns.length*60+24-c/2));return $`<g class="t-tag ${r}" transform="translate(${i} ${a+n})">
    <rect x=${-c/2} y="-13" width=${c} height="26" rx="13" /><text y="7">${s}</text></g>`}function ks(t,{square:e,outline:s}){return $`<g class="t-hint" data-hint=${e??""}><path class="t-line" d=${s} />
    ${e?$`<circle transform=${yt(t.frame,e)} r="35" />`:p}</g>`}function Ms(t,e){let[s,n]=e.map(a=>G(t.frame,a));if(!n)return $`<circle class="t-drawing" data-drawing=${e[0]} cx=${s.x} cy=${s.y} r="26" />`;let r=Math.hypot(n.x-s.x,n.y-s.y),o=Math.atan2(n.y-s.y,n.x-s.x)*180/Math.PI;return $`<path class="t-arrow" data-drawing=${e.join(" ")} transform="translate(${s.x} ${s.y}) rotate(${o})"
    d="M8-6H${r-28}V-17L${r} 0L${r-28} 17V6H8Z" />`}function Ss(t){let{last:e,choice:s}=t.scene;if(!e||s)return p;let n=yt(t.frame,e.square);return e.forgot?$`<g class="t-forgot" transform=${n}>${lt("M-13-5L13 21M13-5L-13 21")}</g>`:e.captured?$`<g transform="${n} translate(0 8) scale(.375)"><g class="t-thrown">${W(t,e.captured)}</g></g>`:p}var Ne=2,zt=new WeakMap;function kt(t){return t.target.closest("[data-square]")?.getAttribute("data-square")??null}function Dt(t){let e=t.currentTarget;return new DOMPoint(t.clientX,t.clientY).matrixTransform(e.getScreenCTM()?.inverse())}function Ts(t,e){let{stroke:s}=t.ui,n=zt.get(t)??e;if(zt.set(t,e),!s)return;let r=Math.ceil(Math.hypot(e.x-n.x,e.y-n.y)/6),o=new Set(s.squares);for(let a=1;a<=r;a++){let c={x:n.x+(e.x-n.x)*a/r,y:n.y+(e.y-n.y)*a/r},l=Math.hypot(c.x%60-60/2,c.y%60-60/2)<60/2&&Rt(t.frame,c);l&&o.add(l)}o.size>s.squares.length&&t.update({stroke:{...s,squares:[...o]}})}function Ie(t,e){let{ui:s}=t;if(e===s.pointerAt)return;let n=rt(t).some(r=>[e,s.pointerAt,s.hover].includes(r));s.pointerAt=s.hover=e,n&&t.draw()}function Ue(t){let{ui:e}=t;return{click(s){let n=kt(s);n&&(s.shiftKey?t.send({type:"select",square:n}):(Y(t)?s.detail===0:e.picking||s.detail<=1)&&At(t,n))},down(s){let n=kt(s);if(!(!n||!s.isPrimary)&&((s.shiftKey||s.button===Ne)&&(s.preventDefault(),t.focus(`[data-square="${n}"]`)),!s.shiftKey)){if(s.button===Ne&&t.scene.drawings)t.update({arrow:[n]});else if(s.button===0&&Y(t))zt.set(t,Dt(s)),t.update({stroke:{side:It(t,n),squares:[n]}});else return;s.currentTarget.setPointerCapture(s.pointerId)}},move(s){if(e.stroke&&!e.stroke.sent)Ts(t,Dt(s));else if(e.arrow){let[n]=e.arrow,r=Rt(t.frame,Dt(s));r&&r!==e.arrow.at(-1)&&t.update({arrow:r===n?[n]:[n,r]})}else Ie(t,kt(s))},up(){e.arrow?(t.send({type:"draw",squares:e.arrow}),t.update({arrow:null})):e.stroke&&!e.stroke.sent&&(e.stroke.sent=!0,t.send({type:"paint",side:e.stroke.side,squares:e.stroke.squares}))},cancel:()=>t.update({stroke:null,arrow:null}),leave:()=>Ie(t,null),focus(s){e.cursor=kt(s),t.root.querySelector('[data-square][tabindex="0"]')?.setAttribute("tabindex","-1"),s.target.setAttribute("tabindex","0"),s.target.matches(":focus-visible")&&queueMicrotask(()=>t.update({hover:e.cursor}))},contextMenu(s){s.preventDefault(),s.stopPropagation()}}}var Cs="M4 34V23H14M46 23H56V34M56 45V56H46M14 56H4V45";function Le(t){let{frame:e,scene:s,ui:n}=t,r=new Set(s.figures.flatMap(l=>l.squares)),o=new Set(rt(t)),a=new Map(s.marks?.flatMap(l=>l.squares.map(h=>[h,l.label||" "]))),c=e.squares.some(l=>l.name===n.cursor)?n.cursor:e.squares[0].name,i=[];return e.squares.forEach((l,h)=>{let{name:u}=l,f=_t[Number(s.pawns[h])];n.stroke?.squares.includes(u)&&(f=n.stroke.side??""),s.choice?.square===u&&(f=s.choice.side);let g=s.hand?.captures.includes(u)?"capture":s.hand?.claims.includes(u)?"claim":"place",[_,A]=s.overlay?.cells[u]??["",""],V={side:f,crowned:!!f&&r.has(u),last:(s.choice??s.last)?.square===u,target:o.has(u)?g:"",lit:o.has(u)&&n.picked!==null,pointed:o.has(u)&&n.pointerAt===u,selected:!!s.selected?.includes(u),cursor:u===c,fill:_,number:A,marked:a.get(u)??""};i[l.row]??=[],i[l.row].push(it([e,...Object.values(V)],()=>Es(t,l,V)))}),i.filter(Boolean).map(l=>$`<g role="row">${l}</g>`)}function Es(t,e,s){let{side:n,target:r,number:o}=s,a=!!(n||o),c=s.last||s.lit||s.pointed||s.selected||s.cursor,i={x:e.column*60,y:e.row*60};return $`<g class="t-square" role="gridcell" tabindex=${K(s.cursor?0:-1)}
    aria-label=${Os(t,e,s)} aria-selected=${s.selected}
    data-square=${e.name} data-side=${n||p} data-color=${n||p} ?data-crowned=${s.crowned} ?data-last=${s.last}
    data-target=${r||p} data-lit=${s.lit?r:p} data-pointed=${s.pointed?r:p}
    ?data-joker=${e.card==="JK"}>
    <rect class="t-tile" x=${i.x} y=${i.y} width=${60} height=${60} rx="8"
      style=${s.fill&&!s.crowned?`fill: ${s.fill}`:p} />
    ${it([t.frame,a],()=>e.card?Hs(t,i,e.card,a):p)}
    ${n?Z(n,Bs(t,i,e,s)):p}
    ${o&&!(n&&o==="0")?js(i,e,s):p}
    ${r?Rs(i,r,!!o):p}
    ${c?$`<rect class="t-ring" x=${i.x+3} y=${i.y+3} width="54" height="54" rx="6" />`:p}
  </g>`}function Bs(t,{x:e,y:s},n,r){let[o,a]=n.card?[38.5,.375]:[29.5,.48];return W(t,r.side,{x:e+30,y:s+o,scale:a,crowned:r.crowned})}function Hs(t,{x:e,y:s},n,r){let{rank:o,suit:a,ink:c}=P(n),[i,l,h]=r?[47.5,12,.155]:o?[30,43,.23]:[30,31,.4];return $`<g class="t-face" data-ink=${c} ?data-small=${r}>
    <text x=${e+(r?5:30)} y=${s+(r?19:28)}>${o}</text>
    <path d=${st(t.frame.paths[a],{x:e+i,y:s+l},h)} />
  </g>`}function js({x:t,y:e},{card:s},{side:n,number:r}){let o=n?56:s?48:38;return $`<text class="t-number" ?data-long=${r.length>4} x=${t+30} y=${e+o}>${r}</text>`}function Rs(t,e,s){let[n,r]=s?[33,13]:[50,50];return e==="capture"?$`<path class="t-sight" d=${st(Cs,t)} />`:$`<circle class="t-dot" cx=${t.x+n} cy=${t.y+r} r="5.5" />`}function Os(t,{name:e,card:s},n){let r=s?t.say("pawn_of",{side:t.say(n.side)}):t.say("pawn");return[e,s==="JK"?t.say("joker_square"):s&&N(t,s),n.side?r:t.say("empty"),n.crowned&&t.say("crowned"),n.last&&t.say("last_move"),n.target&&t.say(n.target==="capture"?"capturable":"playable"),n.marked&&`${t.say("marked")} ${n.marked}`.trim(),n.number].filter(Boolean).join(", ")}function Ps({columns:t,rows:e,squares:s}){let n=!s[0].card,[r,o]=[t.length*60,e*60];return $`<rect class="t-felt" x=${-28} y=${-28} width=${r+56} height=${o+56} rx="22" />
    ${t.map((a,c)=>{let i=(c+.5)*60;return $`<text class="t-rim" x=${i} y="-8">${a}</text>
        <text class="t-rim" ?data-index=${n} x=${i} y=${o+20}>${n?c:a}</text>`})}
    ${Array.from({length:e},(a,c)=>{let i=(c+.5)*60+7;return $`<text class="t-rim" x="-14" y=${i}>${c+1}</text>
        <text class="t-rim" ?data-index=${n} x=${r+14} y=${i}>${n?c:c+1}</text>`})}`}function De(t){let{frame:e,ui:s}=t,n=Ue(t),r=[-28,-28,e.columns.length*60+56,e.rows*60+56];return d`<svg viewBox=${r.join(" ")} role="presentation" data-jp-suppress-context-menu
    data-tool=${Y(t)?"paint":s.picking?"pick":p}
    @click=${n.click} @pointerdown=${n.down} @pointermove=${n.move} @pointerup=${n.up}
    @pointercancel=${n.cancel} @pointerleave=${n.leave} @contextmenu=${n.contextMenu}>
    <g aria-hidden="true">${it([e],()=>Ps(e))}</g>
    <g role="grid" aria-multiselectable="true" aria-label=${t.say(e.squares[0].card?"board":"pad")}
      @focusin=${n.focus}>${Le(t)}</g>
    <g class="t-layers" aria-hidden="true">${Oe(t)}</g>
  </svg>`}function ze(t){let e=t.scene.analysis?.map(({move:n,text:r,outline:o,chance:a})=>{let{on:c,off:i}=nt(t,[o]),l=Math.round(100*a);return d`<button type="button" class="t-chance" data-move=${n} @pointerenter=${c} @focus=${c}
      @pointerleave=${i} @click=${x(()=>t.send({type:"move",move:n}))}>
      <span>${r}</span><span class="t-bar"><span style="width: ${l}%"></span></span><span>${l}%</span>
    </button>`}),s=d`<p class="t-help">${t.say(e?"win_chance":"no_analysis")}</p>
    <div class="t-list">${e}</div>`;return R(t,"analysis",t.say("analysis"),s)}var qt=40,Ns={S:"\u2660",H:"\u2665",D:"\u2666",C:"\u2663"};function Is(t){let e=[...(t.scene.sides??[]).map(({side:s})=>s),"erase","crown"];return d`<div class="t-row" role="group" aria-label=${t.say("brush")}>${e.map(s=>d`<button type="button" class="t-button" data-brush=${s} aria-pressed=${t.ui.brush===s}
      aria-label=${t.say(s)} @click=${()=>t.update({brush:s,crownAt:null,picking:!1})}>
      ${s==="erase"||s==="crown"?t.say(s):k(t,s)}</button>`)}</div>`}function Us(t){let{crownAt:e}=t.ui,s=(t.scene.standing??[]).filter(({squares:n})=>!e||n.includes(e));return s.length?d`<div class="t-list">${s.slice(0,qt).map(({side:n,shape:r,squares:o,outline:a,crowned:c})=>{let{on:i,off:l}=nt(t,[a]);return d`<button type="button" class="t-step" data-placement=${o.join(" ")} aria-pressed=${c}
      @pointerenter=${i} @focus=${i} @pointerleave=${l} @click=${()=>t.send({type:"crown",side:n,squares:o})}>
      ${k(t,n)}${r} ${o.join(" ")}${c?q(t,"crown"):p}</button>`})}${s.length>qt?t.say("more_moves",{n:s.length-qt}):p}</div>`:d`<p class="t-help">${t.say("nothing_stands")}</p>`}function Ls(t){let{scene:e,frame:s}=t;if(e.curtain)return m(t,"show_hand",()=>t.send({type:"curtain",closed:!1}));let n=e.hand?.cards.map(({card:o})=>o)??[],r=s.cards.map(o=>{let{rank:a,suit:c}=P(o);return[o,a?a+Ns[c]:o]});return d`<div class="t-row t-hand-editor">${n.map((o,a)=>{let c=i=>t.send({type:"set_hand",cards:n.with(a,i)});return S(t.say("card_n",{n:a+1}),`card${a}`,o,r,c,!0)})}</div>`}function qe(t){let{scene:e,ui:s}=t,n=(e.seats??[]).map((o,a)=>[String(a),o.name]),r=d`${Is(t)}
    <p class="t-help">${t.say(s.brush==="crown"?"crown_help":"editing")}</p>
    ${s.brush==="crown"?Us(t):p}
    ${S(t.say("turn"),"turn",String(e.turn),n,o=>t.send({type:"set_turn",seat:Number(o)}))}
    ${Ls(t)}
    ${m(t,"play_on",()=>t.setOption("panel",null),{main:!0})}`;return R(t,"editor",t.say("editor"),r)}function Fe(t){let e=t.root.querySelector(".t-list"),s=e?.querySelector("[aria-current]");if(!e||!s)return;let[n,r]=[e.getBoundingClientRect(),s.getBoundingClientRect()];(r.top<n.top||r.bottom+r.height>n.bottom)&&(e.scrollTop+=r.top-n.top-n.height/2)}function Ve(t,{id:e,number:s,text:n,side:r,crowns:o,variation:a}){let c=e===t.scene.moves?.current;return d`<button type="button" class="t-step" tabindex=${a?0:-1} data-node=${e} ?data-variation=${a}
    aria-current=${c?"step":p} @click=${()=>{t.focus(".t-list"),t.send({type:"go",to:e})}}>
    ${s?d`<small>${s}</small>`:p}${r?k(t,r):p}${n}
    ${o?q(t,"crown"):p}
    ${a?d`<span class="t-spoken">${t.say("variation")}</span>`:p}</button>`}function Ds(t,{current:e,comment:s,rows:n}){let r=t.ui.deleting===e,o=x(()=>r?t.send({type:"delete",node:e}):t.update({deleting:e})),a=i=>t.send({type:"comment",node:e,text:i.target.value}),c=d`<textarea name="comment" rows="1" maxlength="10000" aria-label=${t.say("comment")}
    placeholder=${t.say("comment")} .value=${s} @change=${a}></textarea>`;return d`<div class="t-changes">
    ${Z(e,c)}
    ${m(t,"promote",()=>t.send({type:"promote",node:e}),{icon:!0})}
    ${m(t,"delete",o,{icon:!r,main:r,enabled:e!==n[0].id,text:t.say(r?"really_delete":"delete")})}
  </div>`}function ve(t){let{moves:e,mode:s}=t.scene;if(!e)return p;let[n,r]=[e.rows[0].id===e.current,e.rows.at(-1)?.id===e.current],a=Object.entries({first:n,back:n,forward:r,last:r}).map(([i,l])=>m(t,i,()=>t.send({type:"go",to:i}),{icon:!0,enabled:!l})),c=d`
    <div class="t-list" tabindex="0" role="group" aria-label=${t.say("moves")}>
      ${e.earlier?"\u2026":p}
      ${e.rows.map(i=>d`${Ve(t,i)}
          ${i.note?d`<em>${i.note}</em>`:p}
          ${i.others.length?d`<div class="t-others">${t.say("or")} ${i.others.map(l=>Ve(t,l))}</div>`:p}`)}
      ${e.later?"\u2026":p}
    </div>
    ${s==="game"?Ds(t,e):p}`;return R(t,"moves",t.say("moves"),c,{tools:a,close:s==="game"?void 0:null})}function Qe(t,{number:e,count:s,difficulty:n,prompt:r,solved:o,found:a,shape:c}){let i=l=>x(()=>t.send({type:"puzzle",index:l}));return d`<div class="t-panel t-puzzle" ?data-solved=${o[e]}>
    <div class="t-heading"><strong>${t.say(s>1?"puzzle_n":"puzzle",{n:e+1,count:s})}</strong>
      <small>${t.say("difficulty_n",{n})} · ${t.say("solved_n",{n:o.filter(Boolean).length})}</small>
    </div>
    <p class="t-prompt">${r}</p>
    ${c?d`<div class="t-row t-shapes" data-color="red">${c.map(l=>O(l))}</div>`:p}
    ${a?d`<strong>${t.say("found_n",{n:a[0],count:a[1]})}</strong>`:p}
    <div class="t-row">
      ${s>1?m(t,"previous_puzzle",i(e-1),{enabled:e>0}):p}
      ${m(t,"again",i(e))}
      ${s>1?m(t,"next_puzzle",i(e+1),{enabled:e+1<s,main:o[e]}):p}
    </div>
  </div>`}var zs={moves:ve,editor:qe,analysis:ze};function qs(t){let{scene:e,ui:s}=t;return e.status.tone!=="error"&&s.hover&&xt(t,s.hover)?{text:t.say("warn_call"),tone:"warning"}:s.note??e.status}function Ke(t){let{scene:e,ui:s,frame:n}=t,{text:r,tone:o}=qs(t),a=e.panel?zs[e.panel](t):p,c=56/60,i=!!(e.panel||e.scan),l=e.seats?.some(u=>u.cards)&&e.seats.length>2,h=!!(i||l||e.comment||e.overlay||e.watch||s.picking);return d`
    ${s.disconnected?d`<p class="t-banner" role="alert">${t.say("kernel_gone")}</p>`:p}
    <div class="t-page" ?data-panel=${i} ?data-tight=${h}
      ?data-wide=${n.columns.length>Math.max(14,1.5*n.rows)} ?inert=${!!s.dialog||s.disconnected}
      style="--t-aspect: ${(n.columns.length+c)/(n.rows+c)}; --t-rows: ${n.rows+c}">
      ${Te(t)}
      <div class="t-board">${De(t)}</div>
      <div class="t-beside">
        <div class="t-table">
          ${e.puzzle?Qe(t,e.puzzle):p}
          ${e.sides&&!e.scan?Se(t):p}
          ${e.seats&&e.panel!=="editor"?ue(t):p}
          ${s.picking?Vs(t):p} ${Ae(t)} ${ke(t)} ${Me(t)}
        </div>
        ${i?d`<div class="t-panels">${e.scan?Re(t,e.scan):p}${a}</div>`:p}
      </div>
      <p class="t-status" role="status" data-tone=${o}>${r}</p>
    </div>
    ${ye(t)}`}function Vs(t){return d`<div class="t-note">
    <span>${t.say("picking")}</span>${m(t,"done",()=>t.update({picking:!1}))}
  </div>`}var Mt=class{constructor(e){this.view=e,this.tookScreen=!1,this.observer=new ResizeObserver(()=>this.follow()),this.observer.observe(e.root),this.onFullscreen=()=>{this.tookScreen&&!document.fullscreenElement&&e.setOption("projector",!1)},document.addEventListener("fullscreenchange",this.onFullscreen)}async toggle(){let e=!this.view.scene.projector;if(e&&!document.fullscreenElement)try{await document.documentElement.requestFullscreen(),this.tookScreen=!0}catch{}this.view.setOption("projector",e)}follow(){let{root:e,scene:s,ui:n}=this.view,r=!!s.projector&&!n.disconnected,o=e.hasAttribute("data-projector");e.toggleAttribute("data-projector",r),r&&e.isConnected&&e.showPopover&&!e.matches(":popover-open")?(e.popover="manual",e.showPopover(),this.view.hasFocus()||e.focus()):o&&!r&&(e.removeAttribute("popover"),this.giveScreenBack())}giveScreenBack(){let e=this.tookScreen;this.tookScreen=!1,e&&document.fullscreenElement&&document.exitFullscreen()}stop(){this.observer.disconnect(),document.removeEventListener("fullscreenchange",this.onFullscreen),this.giveScreenBack()}};var Fs={picked:null,note:null,hover:null,preview:[],deleting:null},St=class{constructor(e,s,n,r){this.id=`touche-${Math.random().toString(36).slice(2)}`,this.frame=s,this.scene=n,this.transport=r,this.ui={picked:null,called:!1,note:null,hover:null,pointerAt:null,cursor:null,dialog:null,draft:null,picking:!1,brush:"red",stroke:null,arrow:null,crownAt:null,preview:[],deleting:null,playing:!1,speed:2,scan:{id:-1,orientation:0,step:0,playing:!1,speed:4},disconnected:!1},this.timers=new Map,e.classList.add("touche-host"),this.root=e.appendChild(document.createElement("div")),this.root.className="touche",this.root.dataset.mode=n.mode,this.root.tabIndex=-1,this.root.addEventListener("keydown",o=>xe(this,o));for(let[o,a]of Object.entries(s.colors))this.root.style.setProperty(`--t-${o}`,a);this.projector=new Mt(this),this.show(s,n)}show(e,s){if(s.pawns.length!==e.squares.length)return;let{ui:n}=this,r=this.scene;s.revision!==r.revision&&Object.assign(n,Fs,{called:n.called&&!!s.pause}),s.sides?.length!==r.sides?.length&&(n.brush="red"),(s.panel!==r.panel||!s.hand)&&Object.assign(n,{picked:null,preview:[]}),s.status.text!==r.status.text&&(n.note=null),(s.result||!s.botsOnly||s.status.tone==="error")&&(n.playing=!1),n.stroke?.sent&&(n.stroke=null),s.scan&&s.scan.id!==n.scan.id&&(n.scan={...n.scan,id:s.scan.id,orientation:s.scan.orientation,step:0,playing:s.scan.play}),this.frame=e,this.scene=s,this.draw(),s.moves&&Fe(this),s.choice&&!r.choice&&this.hasFocus()&&this.focus("[data-choice]")}update(e){Object.assign(this.ui,e),this.draw()}send(e,s){this.transport(e,s),this.ui.note&&this.update({note:null})}setOption(e,s){this.send({type:"option",name:e,value:s})}say(e,s={}){return(this.frame.words[e]??e).replace(/\{(\w+)\}/g,(n,r)=>String(s[r]))}draw(){let e=this.hasFocus();this.root.lang!==this.frame.language&&(this.root.lang=this.frame.language),this.root.dataset.revision=String(this.scene.revision),se(Ke(this),this.root),this.projector.follow(),e&&!this.hasFocus()&&this.focus(),ce(this),He(this)}hasFocus(){return this.root.matches(":focus-within")}focus(e=this.ui.dialog?".t-dialog":'[data-square][tabindex="0"]'){(this.root.querySelector(e)??this.root).focus({preventScroll:!0})}schedule(e,s,n,r){this.timers.get(e)?.key!==s&&(clearTimeout(this.timers.get(e)?.timer),this.timers.set(e,{key:s,timer:s?window.setTimeout(r,n):0}))}remove(){for(let{timer:e}of this.timers.values())clearTimeout(e);this.projector.stop(),this.root.remove()}};function vs(t,e){let s=document.createElement("a");s.href=URL.createObjectURL(new Blob([e])),s.download=t,s.click(),setTimeout(()=>URL.revokeObjectURL(s.href),6e4)}function Qs({model:t,el:e}){let s=(i,l)=>{if(i.type==="move"&&r.waiting.length)return r.skipTo(t.get("_scene"));let h=e.getRootNode()instanceof ShadowRoot;try{t.send({...i,revision:n.scene.revision,view:n.id,confirm:h},void 0,l)}catch{n.update({disconnected:!0})}},n=new St(e,t.get("_frame"),t.get("_scene"),s),r=new pt(t.get("_scene"),i=>n.show(t.get("_frame"),i)),o=Ft(n.root),a=e.appendChild(document.createElement("style"));a.textContent=`.${n.scene.picture} { display: none !important; }`;let c={"change:_scene":()=>r.receive(t.get("_scene")),"change:_frame":()=>queueMicrotask(()=>r.skipTo(t.get("_scene"))),comm_live_update:()=>n.update({disconnected:!0}),"msg:custom":(i,l)=>{i.view===n.id&&(i.type==="download"&&vs(i.name,l[0]),i.type==="answered"&&(t.set("_answered",t.get("_answered")+1),t.save_changes()))}};for(let[i,l]of Object.entries(c))t.on(i,l);return()=>{for(let[i,l]of Object.entries(c))t.off(i,l);o(),r.stop(),n.remove(),a.remove()}}var Io={render:Qs};export{Io as default};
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
