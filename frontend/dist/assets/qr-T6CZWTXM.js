import{a as o}from"./chunk-5GV66HD5.js";import"./chunk-CCV5XHW2.js";export{o as QrCode};
