import{a as o}from"./chunk-ZH7WXHOW.js";import"./chunk-7EXID33A.js";export{o as QrCode};
